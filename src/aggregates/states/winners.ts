import type { Dates } from '../../columns/dates/dates.js';
import { ranksBy } from '../../columns/dates/order.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { operand } from '../../columns/numbers/results.js';
import { gatherDoubles, gatherIntegers, gatherNumbers } from '../../columns/rows/selection.js';
import { textsAt } from '../../columns/rows/stacking.js';
import { readTexts, writeTexts } from '../../columns/texts/spans.js';
import { spread } from '../../columns/rows/stretches.js';
import { TextSlots } from '../../columns/texts/store.js';
import type { Texts } from '../../columns/texts/texts.js';
import { presentRows, type Vector } from '../../columns/vector.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { ContestStruct } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { KeptDoubles } from '../../kernel/kept.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { readStruct, writeStruct } from '../../kernel/structs.js';
import type { Feed, Need, State } from '../contract.js';
import type { Direction } from './extremes.js';
import { KeptNumbers } from './kept-numbers.js';
import { positionsOf, shifted } from './positions.js';

/** The `cell` of the row that ranks highest or lowest `by` a number or a date. The earliest wins a tie. */
export function winnerOf(by: number, cell: number, direction: Direction): Need<Texts> {
  const family = direction > 0 ? 'top 1' : 'bottom 1';
  return { family, args: [by, cell], present: [by], create: () => new Winners(direction) };
}

/** It is saved as leaders are, with one at most for each key. */
class Winners implements State<Texts> {
  private readonly ranks = new KeptNumbers();
  private readonly positions = new KeptDoubles();
  private readonly cells = new TextSlots();

  constructor(private readonly direction: Direction) {}

  get bytes(): number {
    return this.cells.length * (this.ranks.bytesPerKey + 8) * 1.5 + this.cells.bytes;
  }

  grow(keyCount: number): void {
    for (const column of [this.ranks, this.positions, this.cells]) column.grow(keyCount);
  }

  add(feed: Feed, [by, cells]: readonly Vector[]): void {
    const ranks = ranksBy(by as Numbers | Dates);
    this.offer(feed.ids, feed.rows, ranks, positionsOf(feed, range(0, ranks.length)), cells);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const present = presentRows(gatherNumbers(this.ranks.numbers, ids), range(0, ids.length));
    const counts = new Int32Array(ids.length);
    if (present.length === ids.length) counts.fill(1);
    else for (const row of present) counts[row] = 1;
    const filled = gatherIntegers(ids, present);
    out.array(counts);
    out.numbers(gatherNumbers(this.ranks.numbers, filled));
    out.array(gatherDoubles(this.positions.array, filled));
    writeTexts(out, this.cells.take(filled));
  }

  merge(ids: Int32Array, input: WireReader, shift: number): void {
    const groupIds = spread(ids, input.integers());
    this.offer(groupIds, range(0, groupIds.length), input.numbers(), shifted(input.doubles(), shift), readTexts(input));
  }

  read(ids: Int32Array): Texts {
    return this.cells.take(ids);
  }

  free(): void {
    for (const column of [this.ranks, this.positions, this.cells]) column.free();
  }

  private offer(ids: Int32Array, rows: Int32Array, numbers: Numbers, positions: Float64Array, cells: Vector): void {
    const ranks = this.ranks.align(numbers);
    const [list, undecided] = [scratch.address(rows.length * 4), scratch.address(rows.length * 4)];
    const contest = writeStruct(ContestStruct, scratch.address(ContestStruct.bytes), {
      best: this.ranks.operandFor(ranks),
      bestPositions: this.positions.array.byteOffset,
      values: operand(ranks),
      positions: scratch.place(positions),
      direction: this.direction,
      undecided,
    });
    const won = integersAt(
      list,
      kernel.keepWinners(contest, scratch.place(ids), scratch.place(rows), rows.length, list),
    );
    const others = integersAt(undecided, readStruct(ContestStruct, contest).undecidedCount);
    for (const winners of [won, others.filter((row) => this.wins(ids[row], ranks, row, positions[row]))]) {
      if (winners.length > 0) this.cells.set(gatherIntegers(ids, winners), textsAt(cells, winners));
    }
  }

  /** Whether this row takes the lead. */
  private wins(id: number, ranks: Numbers, row: number, position: number): boolean {
    const best = this.ranks.numbers;
    const gain = best.isMissing(id) ? 1 : ranks.compare(row, best, id) * this.direction;
    if (gain < 0 || (gain === 0 && position > this.positions.array[id])) return false;
    this.ranks.keep(id, ranks, row);
    this.positions.array[id] = position;
    return true;
  }
}
