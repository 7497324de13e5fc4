import type { Place } from '../../base/errors.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { Vector } from '../../columns/vector.js';

/** A batch as keys and value tuples. Every column has `length` rows, which may be fewer than the batch had. */
export interface Reshaped {
  length: number;
  /** Its rows' positions run on from this one. */
  position: number;
  fields: Texts[];
  /** The fields with breaks between them, if the input has a quick way to that. Then they have no JSON types. */
  joined?: Texts;
  /** The rows that have a key. There is at least one. */
  keyed: Int32Array;
  /** What each slot's state is to take. Its `rows` are `keyed` itself if they are all of those. */
  feeds: SlotFeed[];
  placeOf?: (row: number) => Place;
}

export interface SlotFeed {
  rows: Int32Array;
  args: Vector[];
}

/** The keys of the rows that have one: as one column, or else field by field. */
export function keysOf({ length, keyed, fields, joined }: Reshaped): Texts[] {
  return (joined ? [joined] : fields).map((column) => (keyed.length === length ? column : column.take(keyed)));
}
