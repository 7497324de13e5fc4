// The widths of a column of texts. The kernel adds them up, from what `widthOf` says once of each character or piece.
import { distinctOf } from '../../columns/texts/dictionary.js';
import { NOT_ASCII, totalLength } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { JOINS } from '../../kernel/bindings.generated.js';
import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { standsAlone, widthOf, widthOfPiece } from './width.js';

/** As many as four bytes of UTF-8 can spell. */
const CODE_POINTS = 2 ** 21;

let table: Buffer | undefined;

/** The texts hold no control characters. The result is in scratch memory. */
export function widthsOf(texts: Texts): Int32Array {
  const widths = scratch.integers(texts.length);
  kernel.lengthsOfSpans(texts.spans().byteOffset, texts.length, widths.byteOffset);
  const rows = NOT_ASCII.find(texts);
  if (rows.length === 0) return widths;
  withScratch(() => measured(texts.take(rows).spans()).forEach((width, index) => (widths[rows[index]] = width)));
  return widths;
}

function measured(spans: Int32Array): Int32Array {
  table ??= bytesAt(kernel.allocate(CODE_POINTS), CODE_POINTS).fill(0);
  const cells = [spans.byteOffset, spans.length / 2, table.byteOffset] as const;
  // A character beyond ASCII has two bytes at least, and a piece has such a character.
  const most = totalLength(spans) >> 1;
  const list = scratch.address(most * 4);
  for (const point of integersAt(list, kernel.listNewCharacters(...cells, list))) {
    const character = String.fromCodePoint(point);
    table[point] = (standsAlone(character) && widthOf(character)) || JOINS;
  }

  const [widths, pieces] = [scratch.integers(spans.length / 2), scratch.address(most * 8)];
  const owners = integersAt(list, kernel.measureWidths(...cells, widths.byteOffset, pieces, list));
  if (owners.length > 0) addPieces(widths, integersAt(pieces, 2 * owners.length), owners);
  return widths;
}

function addPieces(widths: Int32Array, pieces: Int32Array, owners: Int32Array): void {
  const { codes, values } = distinctOf(Texts.ofSpans(pieces));
  const known = values.map(widthOfPiece);
  for (let piece = 0; piece < owners.length; piece++) widths[owners[piece]] += known[codes[piece]];
}
