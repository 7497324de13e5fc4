// Runs a regex over a whole column at once, as the lines of one string. A string and a call for each row would cost
// several times what the matching does. Cells that are very long, or have line breaks, are matched one by one.
import {
  betweenCharacters,
  foldsOnlyAscii,
  matchesBytesAlike,
  NEED_UNICODE_MODE,
  withinLines,
} from '../../base/regex-parts.js';
import { requiredTexts } from '../../base/required-texts.js';
import { range } from '../../kernel/ranges.js';
import { cellsOf, linesOf, rewritten } from './lines.js';
import { testTexts, TextTest } from './operations.js';
import { UNTRIED_BATCHES } from './repeats.js';
import { Texts } from './texts.js';
import { TRUE, FALSE, Truths } from '../truths.js';
import { trueRows } from '../vector.js';

/** A regex in Unicode mode. Its results are in scratch memory, and take no notice of what is missing. */
export class ColumnRegex {
  readonly groups: number;
  private readonly regex: RegExp;
  private readonly required: string[];
  /** How many more batches are not searched for those, since it did not help. */
  private unsearched = 0;
  /** Text beyond ASCII takes longer to decode than to search. */
  private readonly testsBytes: boolean;
  private readonly everywhere: RegExp;
  private readonly inLines: RegExp;
  /** V8 takes nearly three times as long to ignore case in Unicode mode. */
  private readonly inPlainLines?: RegExp;
  private readonly wholeLines: RegExp;

  constructor(given: RegExp) {
    const { flags } = given;
    const regex = (this.regex = new RegExp(betweenCharacters(given.source), flags));
    const source = betweenCharacters(withinLines(given));
    this.required = requiredTexts(given);
    this.testsBytes = matchesBytesAlike(given);
    this.groups = new RegExp(`|${regex.source}`, flags).exec('')!.length - 1;
    this.everywhere = new RegExp(regex, `${flags}g`);
    this.inLines = new RegExp(source, `${flags}gm`);
    this.inPlainLines = foldsOnlyAscii(given) ? new RegExp(source, 'igm') : undefined;
    this.wholeLines = new RegExp(`^(?:[^\\n]*?(${this.groups > 0 ? '?:' : ''}${source})|)[^\\n]*`, `${flags}gm`);
  }

  test(texts: Texts): Truths {
    const rows = this.candidatesIn(texts);
    if (!rows) return this.testEach(texts);
    const found = this.testEach(texts.take(rows)).values;
    const values = new Uint8Array(texts.length);
    for (let i = 0; i < rows.length; i++) values[rows[i]] = found[i];
    return new Truths(values);
  }

  /** Group 1 of the first match, or the whole match if there are no groups. */
  extract(texts: Texts): Texts {
    const inCell = (text: string): string => this.regex.exec(text)?.[Math.min(this.groups, 1)] ?? '';
    const inLines = (whole: string): string => whole.replace(this.wholeLines, '$1');
    return this.whereMatched(texts, Texts.filled(texts.length, ''), (some) => rewritten(some, inLines, inCell));
  }

  replace(texts: Texts, fresh: string): Texts {
    const inCell = (text: string): string => text.replace(this.everywhere, fresh);
    // These two stand for all that is before and after the match.
    if (/\n|\$[`']/.test(fresh)) return Texts.of(texts.strings().map(inCell));
    const inLines = (whole: string): string => whole.replace(this.inLines, fresh);
    return this.whereMatched(texts, texts, (some) => rewritten(some, inLines, inCell));
  }

  /** The rows that have a text that every match needs, if that spares enough of them. The kernel finds those faster. */
  private candidatesIn(texts: Texts): Int32Array | undefined {
    const { required } = this;
    if (required.length === 0 || this.unsearched-- > 0) return undefined;
    const tests = required.map((text) => testTexts(TextTest.Contains, texts, Texts.filled(texts.length, text)));
    const rows = trueRows(
      tests.reduce((any, each) => any.or(each)),
      range(0, texts.length),
    );
    if (rows.length <= 0.8 * texts.length) return rows;
    this.unsearched = UNTRIED_BATCHES;
    return undefined;
  }

  /** What `rewrite` gives for the rows that may match, and `otherwise` for the rest. */
  private whereMatched(texts: Texts, otherwise: Texts, rewrite: (texts: Texts) => Texts): Texts {
    const rows = this.candidatesIn(texts);
    return rows ? otherwise.typed(undefined).withRows(rows, rewrite(texts.take(rows))) : rewrite(texts);
  }

  private testEach(texts: Texts): Truths {
    const { whole, apart } = linesOf(texts, this.testsBytes);
    const inLines = this.inPlainLines && !NEED_UNICODE_MODE.test(whole) ? this.inPlainLines : this.inLines;
    const values = new Uint8Array(texts.length);
    inLines.lastIndex = 0;
    for (let row = 0, end = -1; end + 1 < whole.length && inLines.test(whole); inLines.lastIndex = end + 1) {
      const matchEnd = inLines.lastIndex;
      if (matchEnd === whole.length) break;
      for (; end < matchEnd; row++) end = whole.indexOf('\n', end + 1);
      values[row - 1] = TRUE;
    }
    let index = 0;
    for (const cell of cellsOf(texts.take(apart))) values[apart[index++]] = this.regex.test(cell) ? TRUE : FALSE;
    return new Truths(values);
  }
}
