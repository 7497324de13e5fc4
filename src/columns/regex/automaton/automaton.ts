// Tells whether a regex matches by one step for each character, where V8 may try a place again and again. The kernel
// runs a table of states, and TypeScript fills in each entry when a text first needs it.
import { END_SYMBOL, LANE_BYTES } from '../../../kernel/bindings.generated.js';
import { bytesAt, kernel } from '../../../kernel/instance.js';
import { range } from '../../../kernel/ranges.js';
import { scratch, withScratch } from '../../../kernel/scratch.js';
import { gatherSpans, rowsWithByte } from '../../rows/selection.js';
import type { Texts } from '../../texts/texts.js';
import { FALSE, TRUE, Truths, UNKNOWN } from '../../truths.js';
import { Alphabet } from './alphabet.js';
import { Claims, Side, type Move } from './claims.js';
import { FAILED, MATCHED, TooIntricate, WORD_ATOM, type Graph, type Node } from './graph.js';

interface State {
  claim: Node;
  before: Side;
}

export interface Verdicts {
  truths: Truths;
  /** How many characters of each text had been read by then, or a few more. */
  reads: Float64Array;
}

const SYMBOLS = 256;
/** The three truths are the first states, and lead only to themselves. */
const START = 3;
const MOST_STATES = 8192;
/** So many rows fill in the table before the others are tried again, and then four times as many. */
const FIRST_WALKED = 16;

/** Its methods throw `TooIntricate` where the table would take too long to fill. */
export class Automaton {
  private readonly alphabet: Alphabet;
  private readonly claims: Claims;
  /** From `START` on. */
  private readonly states: State[] = [];
  private readonly numbers = new Map<number, number>();
  private readonly moves = new Map<number, Move>();
  private table = new Uint16Array(16 * SYMBOLS).fill(UNKNOWN);

  constructor(
    private readonly graph: Graph,
    flags: string,
  ) {
    this.alphabet = new Alphabet(this.graph.atoms.keys(), flags);
    this.claims = new Claims(this.graph);
    for (const truth of [FALSE, TRUE]) this.table.fill(truth, truth * SYMBOLS, (truth + 1) * SYMBOLS);
    this.states.push({ claim: this.graph.first, before: Side.Nothing });
  }

  run(texts: Texts): Verdicts {
    const verdicts = roomFor(texts.length);
    withScratch(() => this.settle(this.alphabet.spell(texts.spans()), verdicts, FIRST_WALKED));
    return verdicts;
  }

  private settle(spans: Int32Array, { truths: { values }, reads }: Verdicts, walked: number): void {
    const table = scratch.place(this.table.subarray(0, (START + this.states.length) * SYMBOLS));
    const cells = [spans.byteOffset, values.length, scratch.address(LANE_BYTES)] as const;
    kernel.runAutomaton(table, START, this.graph.isBackward, ...cells, values.byteOffset, reads.byteOffset);
    const unknown = rowsWithByte(values, UNKNOWN, range(0, values.length));
    if (unknown.length === 0) return;

    for (const row of unknown.subarray(0, walked)) this.walk(bytesAt(spans[2 * row], spans[2 * row + 1]));
    const again = roomFor(unknown.length);
    this.settle(gatherSpans(spans, unknown), again, 4 * walked);
    unknown.forEach((row, index) => {
      values[row] = again.truths.values[index];
      reads[row] = again.reads[index];
    });
  }

  /** Fills in the entries that a text needs. */
  private walk(symbols: Uint8Array): void {
    for (let read = 0, state = START; state >= START; read++) {
      const place = this.graph.isBackward ? symbols.length - 1 - read : read;
      const symbol = read < symbols.length ? symbols[place] : END_SYMBOL;
      const next = this.table[state * SYMBOLS + symbol];
      state = next === UNKNOWN ? this.fill(state, symbol) : next;
    }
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

function roomFor(rows: number): Verdicts {
  return { truths: Truths.written(rows), reads: scratch.doubles(rows) };
}
