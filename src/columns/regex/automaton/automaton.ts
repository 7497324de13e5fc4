// Tells whether a regex matches by one step for each character, where V8 may try a place again and again. The kernel
// runs a table of states, and TypeScript fills in each entry when a text first needs it.
import { END_SYMBOL, LANE_BYTES } from '../../../kernel/bindings.generated.js';
import { bytesAt, kernel } from '../../../kernel/instance.js';
import { range } from '../../../kernel/ranges.js';
import { scratch, withScratch } from '../../../kernel/scratch.js';
import { gatherSpans, rowsWithByte } from '../../rows/selection.js';
import type { Texts } from '../../texts/texts.js';
import { FALSE, TRUE, Truths, UNKNOWN } from '../../truths.js';
import type { Tree } from '../tree.js';
import { Alphabet } from './alphabet.js';
import { Claims, Side, type Move } from './claims.js';
import { FAILED, Graph, MATCHED, TooIntricate, WORD_ATOM, type Node } from './graph.js';

interface State {
  claim: Node;
  before: Side;
}

const SYMBOLS = 256;
/** The three truths are the first states, and lead only to themselves. */
const START = 3;
const MOST_STATES = 8192;
/** So many rows fill in the table before the others are tried again, and then four times as many. */
const FIRST_WALKED = 16;

/** Its methods throw `TooIntricate` where the table would take too long to fill. */
export class Automaton {
  private readonly graph: Graph;
  private readonly alphabet: Alphabet;
  private readonly claims: Claims;
  /** From `START` on. */
  private readonly states: State[] = [];
  private readonly numbers = new Map<number, number>();
  private readonly moves = new Map<number, Move>();
  private table = new Uint16Array(16 * SYMBOLS).fill(UNKNOWN);

  constructor(tree: Tree, flags: string) {
    this.graph = new Graph(tree);
    this.alphabet = new Alphabet(this.graph.atoms.keys(), flags);
    this.claims = new Claims(this.graph);
    for (const truth of [FALSE, TRUE]) this.table.fill(truth, truth * SYMBOLS, (truth + 1) * SYMBOLS);
    this.states.push({ claim: this.graph.first, before: Side.Nothing });
  }

  test(texts: Texts): Truths {
    const truths = Truths.written(texts.length);
    withScratch(() => this.settle(this.alphabet.spell(texts.spans()), truths.values, FIRST_WALKED));
    return truths;
  }

  private settle(spans: Int32Array, out: Uint8Array, walked: number): void {
    const table = scratch.place(this.table.subarray(0, (START + this.states.length) * SYMBOLS));
    const cells = [spans.byteOffset, out.length, scratch.address(LANE_BYTES)] as const;
    kernel.runAutomaton(table, START, this.graph.isBackward, ...cells, out.byteOffset);
    const unknown = rowsWithByte(out, UNKNOWN, range(0, out.length));
    for (const row of unknown.subarray(0, walked)) out[row] = this.walk(bytesAt(spans[2 * row], spans[2 * row + 1]));
    if (unknown.length <= walked) return;

    const rest = unknown.subarray(walked);
    const { values } = Truths.written(rest.length);
    this.settle(gatherSpans(spans, rest), values, 4 * walked);
    for (let index = 0; index < rest.length; index++) out[rest[index]] = values[index];
  }

  private walk(symbols: Uint8Array): number {
    let state = START;
    for (let read = 0; state >= START; read++) {
      const place = this.graph.isBackward ? symbols.length - 1 - read : read;
      const symbol = read < symbols.length ? symbols[place] : END_SYMBOL;
      const next = this.table[state * SYMBOLS + symbol];
      state = next === UNKNOWN ? this.fill(state, symbol) : next;
    }
    return state;
  }

  private fill(state: number, symbol: number): number {
    const { claim, before } = this.states[state - START];
    const move = this.moveOf(before, symbol);
    const next = this.stateOf(this.claims.after(claim, move), move.after);
    this.table[state * SYMBOLS + symbol] = next;
    return next;
  }

  private moveOf(before: Side, symbol: number): Move {
    const sort = this.alphabet.sortOf(symbol);
    const key = 3 * sort.id + before;
    if (!this.moves.has(key)) {
      const isWord = sort.takes[this.graph.atoms.get(WORD_ATOM) ?? -1];
      const after = symbol === END_SYMBOL ? Side.Nothing : isWord ? Side.Word : Side.Other;
      this.moves.set(key, { before, after, sort, results: new Map() });
    }
    return this.moves.get(key)!;
  }

  private stateOf(claim: Node, before: Side): number {
    if (claim === FAILED || claim === MATCHED) return claim === MATCHED ? TRUE : FALSE;
    const key = 3 * claim.id + before;
    if (!this.numbers.has(key)) this.numbers.set(key, this.add({ claim, before }));
    return this.numbers.get(key)!;
  }

  private add(state: State): number {
    const number = START + this.states.push(state) - 1;
    if (number === MOST_STATES) throw new TooIntricate();
    if (number * SYMBOLS === this.table.length) {
      const larger = new Uint16Array(2 * this.table.length).fill(UNKNOWN);
      larger.set(this.table);
      this.table = larger;
    }
    return number;
  }
}
