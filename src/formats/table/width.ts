// How many cells of a terminal a text takes.
import { createRequire } from 'node:module';
import type stringWidth from 'string-width';

const PLAIN = /^[ -~]*$/;
const MOST_REMEMBERED = 2 ** 16;

let measure: typeof stringWidth | undefined;
let segmenter: Intl.Segmenter | undefined;
const remembered = new Map<string, number>();

export function widthOf(text: string): number {
  if (PLAIN.test(text)) return text.length;
  // In the command's CommonJS bundle, a default import of an ES module would be the whole module.
  measure ??= (createRequire(import.meta.url)('string-width') as { default: typeof stringWidth }).default;
  return measure(text);
}

/** As `widthOf`, which is slow, for a sign or a syllable that is likely to come again. */
export function widthOfPiece(piece: string): number {
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(piece)) remembered.set(piece, widthOf(piece));
  return remembered.get(piece)!;
}

/** Whether a character forms no sign with a letter on either side, nor with its like. */
export function standsAlone(character: string): boolean {
  return [...signsOf(`a${character}${character}a`)].length === 4;
}

export function cut(text: string, width: number): string {
  return widthOf(text) <= width ? text : cutShort(text, width);
}

/** The start of a text that is too wide, with `…`. */
export function cutShort(text: string, width: number): string {
  if (PLAIN.test(text.slice(0, width))) return `${text.slice(0, Math.max(width - 1, 0))}…`;
  let kept = '';
  let used = 0;
  for (const { segment } of signsOf(text.slice(0, 20 * width))) {
    used += widthOfPiece(segment);
    if (used >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

function signsOf(text: string): Intl.Segments {
  return (segmenter ??= new Intl.Segmenter('en')).segment(text);
}
