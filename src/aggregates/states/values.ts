import { Buckets } from '../../columns/rows/buckets.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { spread } from '../../columns/rows/stretches.js';
import type { WireReader, WireWriter } from '../../columns/wire.js';
import { canSpare } from '../../kernel/instance.js';
import type { Feed, Need, State } from '../contract.js';
import { fed } from './fed.js';
import { GroupIds } from './group-ids.js';
import { NumberList } from './number-list.js';

/** Some keys' numbers in no order, one key after another. */
export interface Gathered {
  counts: Int32Array;
  values: Numbers;
}

/** Every value of an argument, for exact quantiles. */
export function valuesOf(arg: number): Need<Gathered> {
  const create = (): Values => new Values();
  return { family: 'values', args: [arg], present: [arg], create, approximation: 'approx_quantile' };
}

/** More values than this stay outside the kernel, which has no room for their copies. */
const MOST_PLACED = 2 ** 25;

class Values implements State<Gathered> {
  readonly onlyLists = true;
  private readonly groupIds = new GroupIds();
  private readonly list = new NumberList();
  private readonly values = this.list.numbers;
  private sortedUnits?: Buckets<Float64Array>;
  private sortedLimbs?: Buckets;

  get bytes(): number {
    return this.list.bytes + this.groupIds.length * 8 + this.groupIds.keyCount * 4;
  }

  grow(keyCount: number): void {
    this.groupIds.keyCount = keyCount;
    this.forgetOrder();
  }

  add(feed: Feed, [numbers]: readonly Numbers[]): void {
    this.append(...fed(feed, numbers));
  }

  save(ids: Int32Array, out: WireWriter): void {
    const { counts, values } = this.read(ids);
    out.array(counts);
    out.numbers(values);
  }

  merge(ids: Int32Array, input: WireReader): void {
    this.append(spread(ids, input.integers()), input.numbers());
  }

  read(ids: Int32Array): Gathered {
    const { groupIds, values } = this;
    // This is the list itself. Ranking may reorder it, which no key can tell while there is one.
    if (groupIds.keyCount === 1 && ids.length === 1)
      return { counts: Int32Array.of(groupIds.length), values: values.first(groupIds.length) };
    if (!this.sortedUnits && !this.canSort()) {
      const { counts, items } = groupIds.gather(ids);
      return { counts, values: values.take(items) };
    }
    if (!values.isShort) values.reserveLimbs();
    const { units, limbs } = values.first(groupIds.length);
    this.sortedUnits ??= Buckets.ofDoubles(groupIds.list(), groupIds.keyCount, units);
    const { counts, items } = this.sortedUnits.gather(ids);
    if (values.isShort) return { counts, values: new Numbers(items, values.scale) };
    this.sortedLimbs ??= Buckets.ofLimbs(groupIds.list(), groupIds.keyCount, limbs);
    return { counts, values: values.with(items, this.sortedLimbs.gather(ids).items) };
  }

  free(): void {
    this.groupIds.free();
    this.list.free();
    this.forgetOrder();
  }

  private append(groupIds: Int32Array, numbers: Numbers): void {
    this.list.append(numbers);
    this.groupIds.append(groupIds);
    this.forgetOrder();
  }

  /** It takes a sorted copy in the kernel, and another of what is read. */
  private canSort(): boolean {
    const { groupIds, values } = this;
    if (values.isShort) return groupIds.length <= MOST_PLACED;
    return values.decimals.size === 0 && canSpare(2 * groupIds.length * values.bytesPerRow);
  }

  private forgetOrder(): void {
    this.sortedUnits?.free();
    this.sortedLimbs?.free();
    this.sortedUnits = this.sortedLimbs = undefined;
  }
}
