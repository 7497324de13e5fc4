// How an input's text is cut into rows and cells. It is plain data, settled once from the head.
import type { Layout } from '../contract.js';

export interface TextLayout extends Layout {
  /** The offset and the line at which the rows begin. */
  start: number;
  line: number;
}

export function lineCountOf(text: Buffer): number {
  return text.toString('latin1').match(/\r\n?|\n/g)?.length ?? 0;
}

/** The offset after `count` more lines from `start`, or the end of `text`. */
export function afterLines(text: Buffer, start: number, count: number): number {
  let at = start;
  for (let left = count; left > 0 && at < text.length; at++) {
    if (text[at] === 0x0a || (text[at] === 0x0d && text[at + 1] !== 0x0a)) left--;
  }
  return at;
}
