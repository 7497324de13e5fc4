// A column of text as the lines of one string, and back.
import { isAscii, transcode } from 'node:buffer';
import { heap, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { stacked } from '../rows/stacking.js';
import { ByteSet, countBytes, delimit } from './spans.js';
import { Texts } from './texts.js';

const LF = 0x0a;
/** A regex that runs to the end of a line may keep a place on its stack for each character. */
const LONGEST_LINE = 2 ** 16;
const LINE_BREAK = /[\n\r\u2028\u2029]/;
const MAY_BREAK = new ByteSet(/[\n\r\xe2]/);

/** Strings of so many lines mostly stay in the processor's cache, and die young. */
const RUN_ROWS = 2048;

type Rewrite = (text: string) => string;

/** Each row and a line feed. The rows that are to be matched `apart` are empty there. */
export function linesOf(texts: Texts): { whole: string; apart: number[] } {
  const long = longRows(texts);
  const { bytes } = delimit([texts.patched(long, () => '')], LF, LF);
  const whole = decoded(bytes);
  const breaks = countBytes(bytes, '\n\r');
  const isPlain = breaks === texts.length && [...'\u2028\u2029'].every((mark) => !whole.includes(mark));
  if (isPlain) return { whole, apart: long };
  const broken = MAY_BREAK.find(texts).filter((row) => LINE_BREAK.test(texts.at(row)));
  const apart = [...new Set([...long, ...broken])];
  return { whole: decoded(delimit([texts.patched(apart, () => '')], LF, LF).bytes), apart };
}

function longRows(texts: Texts): number[] {
  const spans = texts.spans();
  const rows: number[] = [];
  for (let row = 0; row < texts.length; row++) if (spans[2 * row + 1] > LONGEST_LINE) rows.push(row);
  return rows;
}

/** V8's own decoding of UTF-8 takes twice as long. */
function decoded(bytes: Buffer): string {
  return isAscii(bytes) ? bytes.toString('latin1') : transcode(bytes, 'utf8', 'utf16le').toString('utf16le');
}

/** Rewrites many lines at once, which must stay as many, and the cells that are no lines one by one. */
export function rewritten(texts: Texts, inLines: Rewrite, inCell: Rewrite): Texts {
  const runs: Texts[] = [];
  for (let start = 0; start === 0 || start < texts.length; start += RUN_ROWS)
    runs.push(rewrittenRun(texts.take(range(start, Math.min(start + RUN_ROWS, texts.length))), inLines, inCell));
  return stacked(runs);
}

function rewrittenRun(texts: Texts, inLines: Rewrite, inCell: Rewrite): Texts {
  const { whole, apart } = linesOf(texts);
  const changed = inLines(whole);
  const text = scratch.address(3 * changed.length);
  const size = heap().write(changed, text, 3 * changed.length);
  scratch.trim(text, text + size + 1);
  const spans = scratch.integers(2 * texts.length);
  kernel.cutLines(text, texts.length, spans.byteOffset);
  return Texts.ofSpans(spans).patched(apart, (row) => inCell(texts.at(row)));
}
