import { copyInto } from '../../base/arrays.js';
import { kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { splitNumber } from '../../scalars/number-parts.js';
import type { MarkRule } from '../../scalars/number-text.js';
import type { Numbers } from '../numbers/numbers.js';
import { totalLength } from '../texts/spans.js';
import { Texts } from '../texts/texts.js';
import { parseNumbers, type Parsed } from './parse.js';

/** So many of a batch's unparsed cells are looked at, and so many symbols are kept. */
const SAMPLES = 6;
const MOST_SYMBOLS = 32;
const TRIAL_ROWS = 32;

/** With each row's currency, if any is known: 0 for none, and else one more than its index. */
export type Amounts = Parsed<Numbers> & { marks?: Uint8Array };

/** The currency symbols of a column. They are learnt as it is read, so that the kernel can parse the cells that have one. */
export class Currencies {
  readonly symbols: string[] = [];
  private hasBegun = false;

  /** As `parseNumbers`. */
  parse(cells: Texts, rule: MarkRule, scale = 0): Amounts {
    // A cell with a symbol fails every tier of the parser, which would be half the work on a small file.
    if (!this.hasBegun && cells.length > 4 * TRIAL_ROWS) {
      const first = cells.take(range(0, TRIAL_ROWS));
      this.learns(first, parseNumbers(first, rule, scale).unparsed);
    }
    this.hasBegun = true;
    const parsed = this.symbols.length > 0 ? this.parseBare(cells, rule, scale) : parseNumbers(cells, rule, scale);
    return this.learns(cells, parsed.unparsed) ? this.parse(cells, rule, scale) : parsed;
  }

  private parseBare(cells: Texts, rule: MarkRule, scale: number): Amounts {
    const marks = scratch.bytes(cells.length).fill(0);
    const spans = scratch.integers(2 * cells.length);
    copyInto(spans, cells.spans());
    let text = scratch.address(totalLength(spans));
    this.symbols.forEach((symbol, index) => {
      const { byteOffset } = Texts.of([symbol]).spans();
      text = kernel.stripCurrency(spans.byteOffset, cells.length, byteOffset, index + 1, marks.byteOffset, text);
    });
    // Beside a currency, a point and three digits are in doubt unless the mark is settled.
    return {
      ...parseNumbers(Texts.ofSpans(spans, cells.types), rule === 'unsettled' ? 'doubtful' : rule, scale),
      marks,
    };
  }

  private learns(cells: Texts, unparsed: Int32Array): boolean {
    const { symbols } = this;
    const known = symbols.length;
    if (unparsed.length <= SAMPLES) return false;
    for (let i = 0; i < unparsed.length && symbols.length < MOST_SYMBOLS; i += Math.ceil(unparsed.length / SAMPLES)) {
      const symbol = splitNumber(cells.at(unparsed[i]))?.currency;
      if (symbol !== undefined && !symbols.includes(symbol)) symbols.push(symbol);
    }
    return symbols.length > known;
  }
}
