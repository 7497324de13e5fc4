import type { Fault, Place } from '../base/errors.js';
import type { RowMap } from './rows/row-map.js';
import type { InputExpr } from './input-expr.js';
import type { Elements } from './json/items.js';
import type { Column } from './schema.js';
import type { Texts } from './texts/texts.js';
import type { Doubt, Vector } from './vector.js';

/**
 * Some rows of an input, as typed columns. A format makes it and a row operator wraps it. It and its vectors may live
 * in scratch memory, so all of its use falls within one `withScratch`.
 */
export interface Batch {
  readonly length: number;
  /** Row `r` stands at `position + r`. Positions rise through the inputs, with gaps. */
  readonly position: number;
  /** How many positions from `position` on are this batch's alone. An operator may expand it to so many rows. */
  readonly room: number;
  /** Whether it is known to have every row of its input, none of which was unsound. */
  readonly isAll?: boolean;
  /** A cell that cannot be read is missing, and adds a doubt. */
  read(leaf: InputExpr, doubts: Doubt[]): Vector;
  /** As `read` for these rows alone, which rise, if the format has a quicker way to that than to read them all. */
  readSome?(leaf: InputExpr, rows: Int32Array, doubts: Doubt[]): Vector | undefined;
  /** `joinFields` of some vectors, if `read` gave them and the format has a quicker way to that. */
  joined?(vectors: readonly Vector[]): Texts | undefined;
  /** `itemsOf` a column of arrays, if the format has a quicker way to that. */
  elements?(column: Column, names: readonly string[]): Elements | undefined;
  placeOf(row: number): Place;
  /** Refuses or sets aside the rows that have these faults, and counts the others. It is called once, after reading. */
  settle(faults: RowMap<Fault>): void;
}
