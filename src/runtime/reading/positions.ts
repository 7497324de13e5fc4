// Rows are ordered by position. Inputs that are read at once must each be given their positions beforehand.
import type { Body } from '../../formats/splits.js';
import type { OpenInput } from '../../storage/sources/open.js';

export const MAX_POSITION = Number.MAX_SAFE_INTEGER;
/** The most that inflating and decoding can make of a byte. Other codecs make more only of a few bytes said again. */
const MAX_EXPANSION = 4096;
const LEAST_UNKNOWN_ROOM = 2 ** 32;

/** How many bytes or rows an input may turn out to have. Text goes by its size, and a binary format by its `body`. */
export function roomOf(input: OpenInput, body: Body | undefined, storedSize: number): number {
  if (body?.positions !== undefined) return body.positions;
  if (input.size !== undefined && !input.binary) return input.size + 1;
  return Math.max(storedSize * MAX_EXPANSION, LEAST_UNKNOWN_ROOM);
}
