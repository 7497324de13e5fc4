import { gatherRuns } from '../../kernel/buckets.js';
import { range, repeated } from '../../values/arrays.js';
import type { Decimal } from '../../values/decimal.js';
import { Numbers } from '../../values/numbers.js';
import type { WireReader, WireWriter } from '../../values/wire.js';
import type { Feed, Need, State } from '../contract.js';
import { Owners } from './owners.js';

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

class Values implements State<Ranking> {
  private readonly owners = new Owners();
  private readonly values = Numbers.missing(0);
  private sorted?: ReturnType<typeof sortByOwner>;

  get bytes(): number {
    return this.owners.length * (this.values.bytesPerRow + 8) + this.owners.keyCount * 4;
  }

  grow(keyCount: number): void {
    this.owners.keyCount = keyCount;
  }

  add({ ids, rows }: Omit<Feed, 'position'>, [numbers]: readonly Numbers[]): void {
    this.values.write(this.owners.length, numbers, rows);
    this.owners.append(ids, rows);
    this.sorted = undefined;
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, values } = this.gather(ids);
    out.array(counts);
    out.numbers(values);
  }

  merge(ids: Int32Array, input: WireReader): void {
    const owners = repeated(ids, input.integers());
    this.add({ ids: owners, rows: range(0, owners.length) }, [input.numbers()]);
  }

  read(ids: Int32Array): Ranking {
    const { counts, values } = this.gather(ids);
    const starts = new Int32Array(counts.length + 1);
    counts.forEach((count, index) => (starts[index + 1] = starts[index] + count));
    if (values.isShort) {
      return { counts, at: (index, rank) => values.at(select(values.units, starts[index], starts[index + 1], rank))! };
    }
    const estimates = values.units.map((_, row) => values.estimate(row));
    return { counts, at: (index, rank) => selectExactly(values, estimates, starts[index], starts[index + 1], rank) };
  }

  private gather(ids: Int32Array): { counts: Int32Array; values: Numbers } {
    const { owners, values } = this;
    if (!values.isShort) {
      const { counts, items } = owners.gather(ids);
      return { counts, values: values.take(items) };
    }
    if (this.sorted?.starts.length !== owners.keyCount + 2)
      this.sorted = sortByOwner(values.units, owners.list(), owners.keyCount);
    const { counts, items } = gatherRuns(this.sorted.units, this.sorted.starts, ids);
    return { counts, values: new Numbers(items, values.scale) };
  }
}

/** Moves the values themselves, since fetching them one by one afterwards would miss the cache every time. */
function sortByOwner(
  values: Float64Array,
  owners: Int32Array,
  keyCount: number,
): { starts: Int32Array; units: Float64Array } {
  const starts = new Int32Array(keyCount + 2);
  for (let i = 0; i < owners.length; i++) starts[owners[i] + 2]++;
  for (let id = 2; id < starts.length; id++) starts[id] += starts[id - 1];
  const units = new Float64Array(owners.length);
  for (let i = 0; i < owners.length; i++) units[starts[owners[i] + 1]++] = values[i];
  return { starts, units };
}

/** Selects by estimates, and then sorts exactly the values that are too near the answer for those to tell. */
function selectExactly(values: Numbers, estimates: Float64Array, start: number, end: number, rank: number): Decimal {
  const estimate = estimates[select(estimates, start, end, rank)];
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

/** Reorders a stretch of `values` so that the one of this rank is in its sorted place, and returns that place. */
function select(values: Float64Array, start: number, end: number, rank: number): number {
  const target = start + rank;
  let low = start;
  let high = end - 1;
  while (low < high) {
    // A random pivot keeps the time linear on every input; the result does not depend on it.
    const pivot = values[low + Math.floor(Math.random() * (high - low + 1))];
    const below = gatherBelow(values, low, high, pivot, false);
    if (target < below) {
      high = below - 1;
      continue;
    }
    low = gatherBelow(values, below, high, pivot, true);
    if (target < low) break;
  }
  return target;
}

/** Moves the values below the pivot to the front, with no branch to mispredict, and returns where they end. */
function gatherBelow(values: Float64Array, low: number, high: number, pivot: number, orEqual: boolean): number {
  let end = low;
  for (let i = low; i <= high; i++) {
    const value = values[i];
    values[i] = values[end];
    values[end] = value;
    end += orEqual ? +(value <= pivot) : +(value < pivot);
  }
  return end;
}
