import { integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherNumbers } from '../../columns/rows/selection.js';
import { presentRows } from '../../columns/vector.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { operand } from '../../columns/numbers/results.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';
import { KeptNumbers } from './kept-numbers.js';

/** 1 looks for the highest, and -1 for the lowest. */
export type Direction = 1 | -1;

export function extremeOf(arg: number, direction: Direction): Need<Numbers> {
  return { family: direction > 0 ? 'max' : 'min', args: [arg], present: [arg], create: () => new Extremes(direction) };
}

class Extremes implements State<Numbers> {
  private keyCount = 0;
  private readonly kept = new KeptNumbers();

  constructor(private readonly direction: Direction) {}

  get bytes(): number {
    return this.keyCount * this.kept.bytesPerKey * 1.5;
  }

  grow(keyCount: number): void {
    this.keyCount = keyCount;
    this.kept.grow(keyCount);
  }

  add({ ids, rows }: Omit<Feed, 'position'>, [numbers]: readonly Numbers[]): void {
    if (rows.length === 0) return;
    const { kept, direction } = this;
    const best = kept.numbers;
    const values = kept.align(numbers);
    const feed = [scratch.place(ids), scratch.place(rows), rows.length, scratch.place(values.units)] as const;
    const list = scratch.address(rows.length * 4);
    const long = kernel.keepExtremes(kept.address, this.keyCount, ...feed, direction, list);
    if (long === 0) return;
    const close = kernel.keepLongExtremes(kept.operandFor(values), feed[0], list, long, operand(values), direction);
    for (const row of integersAt(list, close)) {
      const id = ids[row];
      if (best.isMissing(id) || values.compare(row, best, id) * direction > 0) kept.keep(id, values, row);
    }
  }

  save(ids: Int32Array, out: WireWriter): void {
    out.numbers(this.read(ids));
  }

  merge(ids: Int32Array, input: WireReader): void {
    const others = input.numbers();
    this.add({ ids, rows: presentRows(others, range(0, ids.length)) }, [others]);
  }

  read(ids: Int32Array): Numbers {
    return gatherNumbers(this.kept.numbers, ids);
  }

  free(): void {
    this.kept.free();
  }
}
