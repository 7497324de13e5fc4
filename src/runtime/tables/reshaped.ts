import type { Texts } from '../../columns/texts/texts.js';
import type { Vector } from '../../columns/vector.js';

/** A batch as keys and value tuples. Every column has all of the batch's rows. */
export interface Reshaped {
  length: number;
  /** Where its first row stands in the input. */
  position: number;
  fields: Texts[];
  /** The fields with breaks between them, if the input has a quick way to that. Then they have no JSON types. */
  joined?: Texts;
  /** The rows that have a key. There is at least one. */
  keyed: Int32Array;
  /** What each slot's state is to take. Its `rows` are `keyed` itself if they are all of those. */
  feeds: SlotFeed[];
}

export interface SlotFeed {
  rows: Int32Array;
  args: Vector[];
}

/** The keys of the rows that have one: as one column, or else field by field. */
export function keysOf({ length, keyed, fields, joined }: Reshaped): Texts[] {
  return (joined ? [joined] : fields).map((column) => (keyed.length === length ? column : column.take(keyed)));
}
