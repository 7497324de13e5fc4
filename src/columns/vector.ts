import { range } from '../kernel/ranges.js';
import type { Dates } from './dates/dates.js';
import { printDates } from './dates/calendar.js';
import type { Fault } from '../base/errors.js';
import type { Numbers } from './numbers/numbers.js';
import { TRUE, type Truths } from './truths.js';
import { printNumbers } from './numbers/print.js';
import { RowMap } from './rows/row-map.js';
import { rowsWithByte, rowsWithoutNaN, rowsWithText, scatter } from './rows/selection.js';
import { CellType, Texts } from './texts/texts.js';

/** One value for each row of a batch. */
export type Vector = Numbers | Texts | Dates | Truths;
export type ValueType = Vector['type'];

/**
 * Something about one cell that matters only if the query reaches it: it cannot be read, or it has a currency or a
 * unit that its column has not had yet.
 */
export type Doubt = { row: number; fault: CellFault } | { row: number; unit: Unit; accept: () => void };

/** Most faults are never shown, and fewer with their hints, so one that is not fatal may be worded on demand. */
export type LazyFault = (needsHint: boolean) => Fault;
export type CellFault = Fault | LazyFault;

export function worded(fault: CellFault): Fault {
  return typeof fault === 'function' ? fault(true) : fault;
}

/** The faults among some doubts, by row, for a reader that reaches every cell. */
export function faultsOf(doubts: readonly Doubt[], length: number): RowMap<Fault> {
  const faults = new RowMap<Fault>(length);
  for (const doubt of doubts) if ('fault' in doubt) faults.add(doubt.row, worded(doubt.fault));
  return faults;
}

/** Those doubts that are about `rows`, which rise, each under its row's index among them. */
export function doubtsAmong(rows: Int32Array, doubts: readonly Doubt[]): Doubt[] {
  if (doubts.length === 0 || rows.length === 0) return [];
  // The index of any other row is rubbish or absent, and so does not lead back to it.
  const indexes = scatter(range(0, rows.length), rows, rows[rows.length - 1] + 1);
  return doubts.filter(({ row }) => rows[indexes[row]] === row).map((doubt) => ({ ...doubt, row: indexes[doubt.row] }));
}

/** The same fault with other advice. */
export function amended(fault: CellFault, amend: (fault: Fault) => Fault): CellFault {
  if (typeof fault !== 'function') return amend(fault);
  return (needsHint) => (needsHint ? amend(fault(true)) : fault(false));
}

/**
 * What a column must have just one of. It is a currency, unless it is the measure that `number(x)` drops, such as `kg`
 * or none, or the offset of the times that are labelled by the hour.
 */
export interface Unit {
  column: string;
  currency: string;
  kind?: 'measure' | 'offset';
  /** As its cell spells it, where other spellings are the same unit. */
  written?: string;
}

const TRUTH_TEXTS = ['false', '', 'true'];

/** Any vector as it prints. */
export function asTexts(vector: Vector): Texts {
  switch (vector.type) {
    case 'text':
      return vector;
    case 'number':
      return printNumbers(vector);
    case 'condition':
      return Texts.ofCodes(new Int32Array(vector.values), TRUTH_TEXTS).typed(CellType.Json);
    case 'date':
      return printDates(vector);
  }
}

/** Those of `rows` that are not missing. It is `rows` itself if none is. */
export function presentRows(vector: Vector, rows: Int32Array): Int32Array {
  if (vector.type === 'number' && vector.isComplete) return rows;
  if (vector.type === 'text' && vector.pool && hasNoneMissing(vector.pool.values)) return rows;
  if (vector.type === 'text') return rowsWithText(vector.spans(), rows);
  if (vector.type === 'condition') return rows.filter((row) => !vector.isMissing(row));
  return rowsWithoutNaN(vector.type === 'date' ? vector.clocks : vector.units, rows);
}

function hasNoneMissing(texts: Texts): boolean {
  return presentRows(texts, range(0, texts.length)).length === texts.length;
}

export function trueRows({ values }: Truths, rows: Int32Array): Int32Array {
  return rowsWithByte(values, TRUE, rows);
}

/** Marks the empty cells as null, which JSON tells from an empty string. */
export function nullWhereEmpty(texts: Texts): Texts {
  return texts.changed((own) => {
    const present = presentRows(own, range(0, own.length));
    if (present.length === own.length) return own;
    const types = new Uint8Array(own.length).fill(CellType.Null);
    for (const row of present) types[row] = own.typeAt(row);
    return own.typed(types);
  });
}
