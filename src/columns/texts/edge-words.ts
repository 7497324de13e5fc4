import { EDGE_FILTER_BYTES } from '../../kernel/bindings.generated.js';
import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { Texts } from './texts.js';

/** Words to look for at the ends of cells. */
export class EdgeWords {
  private filter?: number;

  /** The words are in lower case, and have three bytes or more. */
  constructor(private readonly words: readonly string[]) {}

  /** The rows that start or end with one of the words, in any letter case, and a few that only seem to. */
  find(cells: Texts): Int32Array {
    const out = scratch.address(cells.length * 4);
    this.filter ??= this.newFilter();
    return integersAt(out, kernel.findEdges(cells.spans().byteOffset, cells.length, this.filter, out));
  }

  private newFilter(): number {
    const filter = kernel.allocate(EDGE_FILTER_BYTES);
    bytesAt(filter, EDGE_FILTER_BYTES).fill(0);
    // The kernel folds only ASCII.
    const others = this.words.filter((word) => /[^ -~]/.test(word));
    const spellings = others.flatMap((word) => [word.toUpperCase(), word[0].toUpperCase() + word.slice(1)]);
    const words = Texts.of([...this.words, ...spellings]);
    kernel.markEdges(words.spans().byteOffset, words.length, filter);
    return filter;
  }
}
