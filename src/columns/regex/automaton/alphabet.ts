// The symbols that an automaton reads, a byte for each character. ASCII stands for itself. Other characters share a symbol
// if no atom tells them apart. V8 says which atoms take a character, so classes and case mean what they do there.
import { END_SYMBOL, MOST_UNMET } from '../../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../../kernel/instance.js';
import { scratch } from '../../../kernel/scratch.js';
import { totalLength } from '../../texts/spans.js';
import { TooIntricate } from './graph.js';

/** The characters that the same atoms take. */
export interface Sort {
  id: number;
  takes: boolean[];
  /** For those beyond ASCII. */
  symbol?: number;
}

const ASCII = 0x80;
const LAST_POINT = 0x10ffff;

export class Alphabet {
  private readonly atoms: RegExp[];
  private readonly sorts = new Map<string, Sort>();
  private readonly sortsOfSymbols = new Map<number, Sort>([[END_SYMBOL, { id: 0, takes: [] }]]);
  /** By code point, and 0 for one that has not been met. */
  private symbols = new Uint8Array(0);
  private nextSymbol = ASCII;

  constructor(atoms: Iterable<string>, flags: string) {
    this.atoms = Array.from(atoms, (atom) => new RegExp(`^${atom}`, flags));
  }

  sortOf(symbol: number): Sort {
    if (!this.sortsOfSymbols.has(symbol)) this.sortsOfSymbols.set(symbol, this.sortOfPoint(symbol));
    return this.sortsOfSymbols.get(symbol)!;
  }

  /** The spans of the texts' symbols. */
  spell(spans: Int32Array): Int32Array {
    const out = scratch.integers(spans.length);
    const cells = [spans.byteOffset, spans.length / 2] as const;
    const room = totalLength(spans);
    const [text, list] = [scratch.address(room), scratch.address(4 * MOST_UNMET)];
    for (;;) {
      const table = [scratch.place(this.symbols), this.symbols.length] as const;
      const unmet = kernel.writeSymbols(...cells, ...table, text, out.byteOffset, list);
      if (unmet === 0) return out;
      for (const point of integersAt(list, unmet)) if (!this.symbols[point]) this.meet(point);
    }
  }

  private meet(point: number): void {
    // Only a damaged cell goes past the last code point, and the run refuses that if it uses it.
    const sort = this.sortOfPoint(Math.min(point, LAST_POINT));
    sort.symbol ??= this.nextSymbol++;
    if (sort.symbol === END_SYMBOL) throw new TooIntricate();
    this.sortsOfSymbols.set(sort.symbol, sort);
    if (point >= this.symbols.length) {
      const longer = new Uint8Array(2 ** (32 - Math.clz32(point)));
      longer.set(this.symbols);
      this.symbols = longer;
    }
    this.symbols[point] = sort.symbol;
  }

  private sortOfPoint(point: number): Sort {
    const character = String.fromCodePoint(point);
    const takes = this.atoms.map((atom) => atom.test(character));
    const name = takes.map(Number).join('');
    if (!this.sorts.has(name)) this.sorts.set(name, { id: this.sorts.size + 1, takes });
    return this.sorts.get(name)!;
  }
}
