// Finds the rows that a regex matches, by the quickest means that its form allows.
import { range } from '../../kernel/ranges.js';
import { gatherIntegers } from '../rows/selection.js';
import { testTexts, TextTest } from '../texts/operations.js';
import { UNTRIED_BATCHES } from '../texts/repeats.js';
import { Texts } from '../texts/texts.js';
import { trueRows } from '../vector.js';
import { Automaton } from './automaton/automaton.js';
import { Graph, TooIntricate } from './automaton/graph.js';
import { requiredTexts } from './required-texts.js';
import type { Tree } from './tree.js';

/** Some rows of a column. Unless they `areSure`, not all of them need match. */
export interface Candidates {
  rows: Int32Array;
  areSure: boolean;
}

/** A search that leaves a greater share of the rows does not pay. */
const MOST_LEFT = 0.8;
/** The same for a sieve. V8 takes far longer over a row that does not match than over one that does. */
const MOST_SIFTED = 0.99;

/** The kernel's part of the search. */
export class Matcher {
  private readonly required: string[];
  /** How many more batches are not searched for those, since it did not help. */
  private unsearched = 0;
  /** Likewise for the automaton, where its rows need not be sure. */
  private unsifted = 0;
  private automaton?: Automaton;
  private isTooIntricate = false;

  constructor(
    private readonly tree: Tree,
    private readonly regex: RegExp,
  ) {
    this.required = requiredTexts(tree, regex.ignoreCase);
  }

  /** With `isSieve` the automaton rests while it rules out next to nothing. */
  candidatesIn(texts: Texts, isSieve = false): Candidates {
    const likely = this.withRequiredText(texts);
    const tried = likely ? texts.take(likely) : texts;
    const matching = isSieve && this.unsifted-- > 0 ? undefined : this.matchingIn(tried);
    if (!matching) return { rows: likely ?? range(0, texts.length), areSure: false };
    if (matching.length > MOST_SIFTED * tried.length) this.unsifted = UNTRIED_BATCHES;
    return { rows: likely ? gatherIntegers(likely, matching) : matching, areSure: true };
  }

  /** The rows that have a text that every match needs, if that spares enough of them. */
  private withRequiredText(texts: Texts): Int32Array | undefined {
    const { required } = this;
    if (required.length === 0 || this.unsearched-- > 0) return undefined;
    const tests = required.map((text) => testTexts(TextTest.Contains, texts, Texts.filled(texts.length, text)));
    const hasAny = tests.reduce((any, each) => any.or(each));
    const rows = trueRows(hasAny, range(0, texts.length));
    if (rows.length <= MOST_LEFT * texts.length) return rows;
    this.unsearched = UNTRIED_BATCHES;
    return undefined;
  }

  private matchingIn(texts: Texts): Int32Array | undefined {
    if (this.isTooIntricate) return undefined;
    try {
      this.automaton ??= new Automaton(new Graph(this.tree), this.regex.flags);
      return trueRows(this.automaton.run(texts).truths, range(0, texts.length));
    } catch (error) {
      if (!(error instanceof TooIntricate)) throw error;
      this.isTooIntricate = true;
      return (this.automaton = undefined);
    }
  }
}
