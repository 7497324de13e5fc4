// Runs a regex over a whole column at once, as the lines of one string. A string and a call for each row would cost
// several times what the matching does. The few cells that have line breaks of their own are matched one by one.
import { isAscii } from 'node:buffer';
import { heap, kernel } from '../kernel/instance.js';
import { scratch } from '../kernel/scratch.js';
import { ByteSet, countBytes, delimit } from './spans.js';
import { Texts } from './texts.js';
import { TRUE, FALSE, Truths } from './truths.js';

const LF = 0x0a;
const LINE_BREAK = /[\n\r\u2028\u2029]/;
const MAY_BREAK = new ByteSet(/[\n\r\xe2]/);
/** A class or an escape. Nothing else in a regex can match a line feed. */
const ATOM = /\[(?:\\.|[^\]])*\]|\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c.|.)/gs;

/** A regex in Unicode mode. Its results are in scratch memory, and take no notice of what is missing. */
export class ColumnRegex {
  readonly groups: number;
  private readonly everywhere: RegExp;
  private readonly inLines: RegExp;
  private readonly wholeLines: RegExp;

  constructor(private readonly regex: RegExp) {
    const { flags } = regex;
    const source = regex.source.replace(ATOM, (atom) => withoutLineFeed(atom, flags));
    this.groups = new RegExp(`|${regex.source}`, flags).exec('')!.length - 1;
    this.everywhere = new RegExp(regex, `${flags}g`);
    this.inLines = new RegExp(source, `${flags}gm`);
    this.wholeLines = new RegExp(`^(?:.*?(${this.groups > 0 ? '?:' : ''}${source})|).*`, `${flags}gm`);
  }

  test(texts: Texts): Truths {
    const { inLines } = this;
    const { whole, apart } = linesOf(texts);
    const values = new Uint8Array(texts.length);
    inLines.lastIndex = 0;
    for (let row = 0, end = -1; end + 1 < whole.length && inLines.test(whole); inLines.lastIndex = end + 1) {
      const matchEnd = inLines.lastIndex;
      if (matchEnd === whole.length) break;
      for (; end < matchEnd; row++) end = whole.indexOf('\n', end + 1);
      values[row - 1] = TRUE;
    }
    for (const row of apart) values[row] = this.regex.test(texts.at(row)) ? TRUE : FALSE;
    return new Truths(values);
  }

  /** Group 1 of the first match, or the whole match if there are no groups. */
  extract(texts: Texts): Texts {
    const inCell = (text: string): string => this.regex.exec(text)?.[Math.min(this.groups, 1)] ?? '';
    return rewritten(texts, (whole) => whole.replace(this.wholeLines, '$1'), inCell);
  }

  replace(texts: Texts, fresh: string): Texts {
    const inCell = (text: string): string => text.replace(this.everywhere, fresh);
    // These two stand for all that is before and after the match.
    if (/\n|\$[`']/.test(fresh)) return Texts.of(texts.strings().map(inCell));
    return rewritten(texts, (whole) => whole.replace(this.inLines, fresh), inCell);
  }
}

function withoutLineFeed(atom: string, flags: string): string {
  if (/^\\[1-9kbB]/.test(atom) || !new RegExp(atom, flags).test('\n')) return atom;
  if (atom.startsWith('[^')) return `[^\\n${atom.slice(2).replace(/^-/, '\\-')}`;
  return /^\\[sDW]$/.test(atom) ? `[^\\n\\${swapCase(atom[1])}]` : `(?:(?!\\n)${atom})`;
}

const swapCase = (letter: string): string => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase());

/** Each row and a line feed. The rows that are to be matched `apart` are empty there. */
function linesOf(texts: Texts): { whole: string; apart: Int32Array } {
  const { bytes } = delimit([texts], LF, LF);
  const whole = decoded(bytes);
  const breaks = countBytes(bytes, '\n\r');
  const isPlain = breaks === texts.length && [...'\u2028\u2029'].every((mark) => !whole.includes(mark));
  if (isPlain) return { whole, apart: new Int32Array(0) };
  const apart = MAY_BREAK.find(texts).filter((row) => LINE_BREAK.test(texts.at(row)));
  return { whole: decoded(delimit([texts.patched(apart, () => '')], LF, LF).bytes), apart };
}

function decoded(bytes: Buffer): string {
  return bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8');
}

function rewritten(texts: Texts, inLines: (whole: string) => string, inCell: (text: string) => string): Texts {
  const { whole, apart } = linesOf(texts);
  const changed = inLines(whole);
  const text = scratch.address(3 * changed.length);
  const size = heap().write(changed, text, 3 * changed.length);
  scratch.trim(text, text + size + 1);
  const spans = scratch.integers(2 * texts.length);
  kernel.cutLines(text, texts.length, spans.byteOffset);
  return Texts.ofSpans(spans).patched(apart, (row) => inCell(texts.at(row)));
}
