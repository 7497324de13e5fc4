// A column of text as the lines of one string, and back.
import { isAscii, transcode } from 'node:buffer';
import { heap, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { stacked } from '../rows/stacking.js';
import { ByteSet, countBytes, delimit, totalLength } from './spans.js';
import { Texts } from './texts.js';

const LF = 0x0a;
const SPACE = 0x20;
/** A regex that runs to the end of a line may keep a place on its stack for each character. */
const LONGEST_LINE = 2 ** 16;
const BREAKS = new ByteSet(/[\n\r]/);
const RARE_BREAKS = ['\u2028', '\u2029'];
const MAY_BREAK = new ByteSet(/[\n\r\xe2]/);

/** Strings of so many lines mostly stay in the processor's cache, and die young. */
const RUN_ROWS = 2048;
const RUN_CELLS = 128;
const MOST_TESTED = 2 ** 23;

type Rewrite = (text: string) => string;

/** Each row and a line feed. The rows that are to be matched `apart` are empty there. */
export function linesOf(texts: Texts): { whole: string; apart: Int32Array } {
  const long = longRows(texts);
  const { bytes } = delimit([without(texts, long)], LF, LF);
  const hasBreaks = countBytes(bytes, '\n\r') > texts.length;
  const hasRareBreaks = !isAscii(bytes) && RARE_BREAKS.some((mark) => bytes.includes(mark));
  if (!hasBreaks && !hasRareBreaks) return { whole: decoded(bytes), apart: long };
  const broken = (hasRareBreaks ? MAY_BREAK : BREAKS).find(texts);
  const apart = long.length === 0 ? broken : Int32Array.from(new Set([...long, ...broken]));
  return { whole: decoded(delimit([without(texts, apart)], LF, LF).bytes), apart };
}

/** The cells as strings, decoded in runs, which takes less than half as long as a call for each. */
export function* cellsOf(texts: Texts): Generator<string> {
  for (let start = 0; start < texts.length; start += RUN_CELLS) {
    const run = texts.take(range(start, Math.min(start + RUN_CELLS, texts.length)));
    const isShort = totalLength(run.spans()) <= RUN_CELLS * LONGEST_LINE;
    const cells = isShort ? withScratch(() => decoded(delimit([run], 0, 0).bytes)).split('\0') : [];
    yield* cells.length === run.length + 1 ? cells.slice(0, -1) : run.strings();
  }
}

/** The rows that have one of some `bytes`, or none if `pattern` matches in none of those. One test spares a string for each. */
export function suspectsIn(texts: Texts, bytes: ByteSet, pattern: RegExp): Int32Array {
  const rows = bytes.find(texts);
  const mayMatch = (cells: Texts): boolean =>
    totalLength(cells.spans()) > MOST_TESTED || decoded(delimit([cells], SPACE, SPACE).bytes).search(pattern) >= 0;
  return rows.length === 0 || withScratch(() => mayMatch(texts.take(rows))) ? rows : range(0, 0);
}

/** The column with some rows rewritten, from what they are in `source`. */
export function withRewritten(texts: Texts, rows: Int32Array, rewrite: Rewrite, source = texts): Texts {
  return rows.length > 0 ? texts.withRows(rows, Texts.of(Array.from(cellsOf(source.take(rows)), rewrite))) : texts;
}

function without(texts: Texts, rows: Int32Array): Texts {
  return rows.length > 0 ? texts.withRows(rows, Texts.filled(rows.length, '')) : texts;
}

function longRows(texts: Texts): Int32Array {
  const spans = texts.spans();
  const rows: number[] = [];
  for (let row = 0; row < texts.length; row++) if (spans[2 * row + 1] > LONGEST_LINE) rows.push(row);
  return Int32Array.from(rows);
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
  return withRewritten(Texts.ofSpans(spans), apart, inCell, texts);
}
