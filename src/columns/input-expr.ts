// What a query asks of its input.
import type { Column } from './schema.js';

export interface ColumnExpr {
  op: 'column';
  type: 'text' | 'number' | 'date';
  column: Column;
  /** For text, which markers are missing: none, those of a text column (`given`), or those of a number column. */
  markers?: 'none' | 'given' | 'all';
  stripsUnits?: boolean;
}

/** What an input gives for each row. */
export type InputExpr = ColumnExpr | { op: 'file' | 'record'; type: 'text' };
