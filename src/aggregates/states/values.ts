import { doublesAt, isInKernel, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherNumbers, putNumbers } from '../../columns/selection.js';
import { range, repeated } from '../../base/arrays.js';
import { Decimal } from '../../scalars/decimal.js';
import { Numbers } from '../../columns/numbers.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import type { Feed, Need, State } from '../contract.js';
import { GroupIds } from './group-ids.js';

/** Some keys' values, by rank. */
export interface Ranking {
  counts: ArrayLike<number>;
  /** The value of the `index`th key that has `rank` values before it. */
  at: (index: number, rank: number) => Decimal;
}

/** Every value of an argument, for exact quantiles. */
export function valuesOf(arg: number): Need<Ranking> {
  return {
    family: 'values',
    args: [arg],
    present: [arg],
    create: () => new Values(),
    approximation: 'approx_quantile',
  };
}

const MAX_PLACED_BYTES = 2 ** 29;

class Values implements State<Ranking> {
  readonly onlyLists = true;
  private readonly groupIds = new GroupIds();
  private readonly values = Numbers.missing(0);

  get bytes(): number {
    return this.groupIds.length * (this.values.bytesPerRow + 8) + this.groupIds.keyCount * 4;
  }

  grow(keyCount: number): void {
    this.groupIds.keyCount = keyCount;
  }

  add({ ids, rows }: Omit<Feed, 'position'>, [numbers]: readonly Numbers[]): void {
    putNumbers(
      this.values,
      this.groupIds.length,
      rows.length === numbers.length ? numbers : gatherNumbers(numbers, rows),
    );
    this.groupIds.append(ids, rows);
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, values } = this.gather(ids);
    out.array(counts);
    out.numbers(values);
  }

  merge(ids: Int32Array, input: WireReader): void {
    const groupIds = repeated(ids, input.integers());
    this.add({ ids: groupIds, rows: range(0, groupIds.length) }, [input.numbers()]);
  }

  read(ids: Int32Array): Ranking {
    const { counts, values } = this.gather(ids);
    const starts = new Int32Array(counts.length + 1);
    counts.forEach((count, index) => (starts[index + 1] = starts[index] + count));
    if (values.isShort) {
      const units = placed(values.units);
      const at: Ranking['at'] = (index, rank) =>
        new Decimal(BigInt(select(units, starts[index], starts[index + 1], rank)), values.scale);
      return { counts, at };
    }
    const estimates = placed(values.estimates());
    return { counts, at: (index, rank) => selectExactly(values, estimates, starts[index], starts[index + 1], rank) };
  }

  free(): void {
    this.groupIds.free();
  }

  private gather(ids: Int32Array): { counts: Int32Array; values: Numbers } {
    const { groupIds, values } = this;
    if (values.isShort && groupIds.length * 8 <= MAX_PLACED_BYTES / 2) {
      const { counts, items } = groupIds.gatherValues(ids, values.units);
      return { counts, values: new Numbers(items, values.scale) };
    }
    const { counts, items } = groupIds.gather(ids);
    return { counts, values: values.take(items) };
  }
}

/** Selects by estimates, and then sorts exactly the values that are too near the answer for those to tell. */
function selectExactly(values: Numbers, estimates: Float64Array, start: number, end: number, rank: number): Decimal {
  const estimate = select(estimates, start, end, rank);
  const finite = Math.min(Math.max(estimate, -1e308), 1e308);
  const margin = Math.abs(finite) * 1e-14 + 1e-300;
  const lowest = Math.min(finite - margin, estimate);
  const highest = Math.max(finite + margin, estimate);
  const near: Decimal[] = [];
  for (let row = start; row < end; row++) {
    const other = values.estimate(row);
    if (other < lowest) rank--;
    else if (other <= highest) near.push(values.at(row)!);
  }
  return near.sort((a, b) => a.compare(b))[rank];
}

/** The value of this rank in a stretch of `values`, which it may reorder. */
function select(values: Float64Array, start: number, end: number, rank: number): number {
  const stretch = values.subarray(start, end);
  if (!isInKernel(stretch)) return stretch.sort()[rank];
  kernel.selectRank(stretch.byteOffset, stretch.length, rank);
  return stretch[rank];
}

/** A copy in the kernel's memory, unless there are more values than it can spare room for. */
function placed(values: Float64Array): Float64Array {
  return values.byteLength > MAX_PLACED_BYTES ? values : doublesAt(scratch.place(values), values.length);
}
