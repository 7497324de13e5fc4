// Cuts texts down to the part that a regex could match, where it is tied to one of their ends. V8 would decode the rest,
// and try `(\S+)$` at every place in it.
import { scratch } from '../../kernel/scratch.js';
import { Numbers } from '../numbers/numbers.js';
import { concatenated, substrings } from '../texts/operations.js';
import { UNTRIED_BATCHES } from '../texts/repeats.js';
import { totalLength } from '../texts/spans.js';
import { Texts } from '../texts/texts.js';
import { Automaton } from './automaton/automaton.js';
import { FAILED, Graph, TooIntricate } from './automaton/graph.js';
import { hasPart, type Tree } from './tree.js';

/** A cut pays if it spares V8 so many bytes a row: many where it would pass over them, and few where it would retry. */
const LEAST_PASSED = 64;
const LEAST_RETRIED = 8;

export class Reach {
  private graph?: Graph;
  private automaton?: Automaton;
  /** How many more batches are left whole, since cutting does not help. */
  private uncut: number;

  constructor(
    private readonly tree: Tree,
    private readonly flags: string,
  ) {
    // The automaton would drop a lookahead once the match itself could not go on.
    this.uncut = hasPart(tree, ({ kind }) => kind === 'lookahead') ? Infinity : 0;
  }

  /** Texts that have the same matches. It gives `texts` itself where it makes no cut. */
  cut(texts: Texts): Texts {
    if (texts.length === 0 || this.uncut-- > 0) return texts;
    try {
      const parts = this.partsOf(texts);
      const spared = (totalLength(texts.spans()) - totalLength(parts.spans())) / texts.length;
      if (spared < (opensWithRepeat(this.tree) ? LEAST_RETRIED : LEAST_PASSED)) this.uncut = UNTRIED_BATCHES;
      return parts;
    } catch (error) {
      if (!(error instanceof TooIntricate)) throw error;
      this.uncut = Infinity;
      return texts;
    }
  }

  /** The texts with their parts within reach rewritten. */
  rewritten(texts: Texts, rewrite: (parts: Texts) => Texts): Texts {
    const parts = this.cut(texts);
    if (parts === texts) return rewrite(texts);
    const { isBackward } = this.graph!;
    const [whole, part, rest] = [texts.spans(), parts.spans(), scratch.integers(2 * texts.length)];
    for (let at = 0; at < rest.length; at += 2) {
      rest[at] = isBackward ? whole[at] : whole[at] + part[at + 1];
      rest[at + 1] = whole[at + 1] - part[at + 1];
    }
    const pieces = [Texts.ofSpans(rest), rewrite(parts)];
    return concatenated(isBackward ? pieces : pieces.reverse());
  }

  private partsOf(texts: Texts): Texts {
    const graph = (this.graph ??= new Graph(this.tree, FAILED));
    if (!graph.isTied) return texts;
    const { reads } = (this.automaton ??= new Automaton(graph, this.flags)).run(texts);
    if (!graph.isBackward)
      return substrings(texts, new Numbers(new Float64Array(texts.length).fill(1)), new Numbers(reads));
    for (let row = 0; row < reads.length; row++) reads[row] = -reads[row];
    return substrings(texts, new Numbers(reads));
  }
}

function opensWithRepeat(tree: Tree): boolean {
  if (tree.kind === 'choice') return tree.parts.some(opensWithRepeat);
  return tree.kind === 'sequence' ? tree.parts.slice(0, 1).some(opensWithRepeat) : tree.kind === 'repeat';
}
