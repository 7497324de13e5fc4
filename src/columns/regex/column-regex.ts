// Runs a regex over a whole column. The kernel finds the rows that match, if it can. V8 does the rest, on many cells at
// once as the lines of one string: a string and a call for each row would cost several times what the matching does.
// Cells that are very long, or have line breaks, are matched one by one.
import { cellsOf, linesOf, rewritten } from '../texts/lines.js';
import { Texts } from '../texts/texts.js';
import { FALSE, TRUE, Truths } from '../truths.js';
import { Matcher } from './matcher.js';
import { Reach } from './reach.js';
import { betweenCharacters, withinLines, withoutOpeningWildcard } from './sources.js';
import { hasPart, treeOf, type Tree } from './tree.js';

/** A regex in Unicode mode. Its results are in scratch memory, and take no notice of what is missing. */
export class ColumnRegex {
  readonly groups: number;
  private readonly matcher: Matcher;
  private readonly reach: Reach;
  /** V8 could take ages over one cell that does not match, so it is shown none. */
  private readonly isTangled: boolean;
  private readonly regex: RegExp;
  private readonly everywhere: RegExp;
  private readonly inLines: RegExp;
  private readonly anyInLines: RegExp;
  private readonly wholeLines: RegExp;

  constructor(given: RegExp) {
    const { flags } = given;
    const tree = treeOf(given);
    this.matcher = new Matcher(tree, given);
    this.reach = new Reach(tree, flags);
    this.isTangled = hasPart(tree, repeatsAChoice);
    const regex = (this.regex = new RegExp(betweenCharacters(given.source), flags));
    const inOneLine = withinLines(given);
    const source = betweenCharacters(inOneLine);
    this.groups = new RegExp(`|${regex.source}`, flags).exec('')!.length - 1;
    this.everywhere = new RegExp(regex, `${flags}g`);
    this.inLines = new RegExp(source, `${flags}gm`);
    this.anyInLines = new RegExp(betweenCharacters(withoutOpeningWildcard(inOneLine)), `${flags}gm`);
    this.wholeLines = new RegExp(`^(?:[^\\n]*?(${this.groups > 0 ? '?:' : ''}${source})|)[^\\n]*`, `${flags}gm`);
  }

  test(texts: Texts): Truths {
    const { rows, areSure } = this.matcher.candidatesIn(texts);
    const found = areSure ? undefined : this.testEach(texts.take(rows));
    const values = new Uint8Array(texts.length);
    for (let index = 0; index < rows.length; index++) values[rows[index]] = found ? found[index] : TRUE;
    return new Truths(values);
  }

  /** Group 1 of the first match, or the whole match if there are no groups. */
  extract(texts: Texts): Texts {
    const inCell = (text: string): string => this.regex.exec(text)?.[Math.min(this.groups, 1)] ?? '';
    const inLines = (whole: string): string => whole.replace(this.wholeLines, '$1');
    const extracted = (some: Texts): Texts => rewritten(this.reach.cut(some), inLines, inCell);
    return this.whereMatched(texts, Texts.filled(texts.length, ''), extracted);
  }

  replace(texts: Texts, fresh: string): Texts {
    const inCell = (text: string): string => text.replace(this.everywhere, fresh);
    // These two stand for all that is before and after the match.
    if (/\n|\$[`']/.test(fresh)) return this.whereMatched(texts, texts, (some) => Texts.of(some.strings().map(inCell)));
    const inLines = (whole: string): string => whole.replace(this.inLines, fresh);
    const replaced = (parts: Texts): Texts => rewritten(parts, inLines, inCell);
    return this.whereMatched(texts, texts, (some) => this.reach.rewritten(some, replaced));
  }

  /** What `rewrite` gives for the rows that may match, and `otherwise` for the rest. */
  private whereMatched(texts: Texts, otherwise: Texts, rewrite: (texts: Texts) => Texts): Texts {
    const { rows } = this.matcher.candidatesIn(texts, !this.isTangled);
    if (rows.length === texts.length) return rewrite(texts);
    return otherwise.typed(undefined).withRows(rows, rewrite(texts.take(rows)));
  }

  private testEach(texts: Texts): Uint8Array {
    const { whole, apart } = linesOf(texts);
    const inLines = this.anyInLines;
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
    return values;
  }
}

/** As in `(\w+ ?)*`, where a text can be cut into turns in very many ways. */
function repeatsAChoice(tree: Tree): boolean {
  if (tree.kind !== 'repeat' || tree.most <= 1) return false;
  return hasPart(tree.body, ({ kind }) => kind === 'repeat' || kind === 'choice');
}
