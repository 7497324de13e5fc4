import { CombinerFailure, combinerOf, Combiners, type CustomAggregate } from '../aggregates/custom/combiner.js';
import { KeyIdentities } from './key-identities.js';

/**
 * A partition comes in runs, each made when it is asked for, so that items are dropped while they are cheap to collect.
 * It lasts until the next partition is asked for.
 */
export type Partition<T> = Iterable<T[]>;
type Partitions<T> = () => AsyncIterable<Partition<T>> | Iterable<Partition<T>>;

const NO_FUNCTIONS = 'a by-key step takes functions';

/** Items in partitions, with Spark's operations on them. Nothing runs until `collect`, and then in the calling thread. */
export class Dataset<T> {
  constructor(private readonly partitions: Partitions<T>) {}

  map<U>(change: (item: T) => U): Dataset<U> {
    return this.mapRuns((items) => items.map((item) => change(item)));
  }

  flatMap<U>(expand: (item: T) => Iterable<U>): Dataset<U> {
    return this.mapRuns((items) => items.flatMap((item) => [...expand(item)]));
  }

  mapValues<K, V, U>(this: Dataset<[K, V]>, change: (value: V) => U): Dataset<[K, U]> {
    return this.map(([key, value]) => [key, change(value)]);
  }

  filter(keep: (item: T) => unknown): Dataset<T> {
    return this.mapRuns((items) => items.filter((item) => settled('filter', keep(item))));
  }

  keyBy<K>(keyOf: (item: T) => K): Dataset<[K, T]> {
    return this.map((item) => [settled('keyBy', keyOf(item)), item]);
  }

  combineByKey<K, V, C>(
    this: Dataset<[K, V]>,
    createCombiner: (value: V) => C,
    mergeValue: (combiner: C, value: V) => C,
    mergeCombiners: (left: C, right: C) => C,
  ): Dataset<[K, C]> {
    return this.byKey({ createCombiner, mergeValue, mergeCombiners });
  }

  /** Each key gets a fresh copy of `zeroValue` in each partition. */
  aggregateByKey<K, V, C>(
    this: Dataset<[K, V]>,
    zeroValue: C,
    seqOp: (state: C, value: V) => C,
    combOp: (left: C, right: C) => C,
  ): Dataset<[K, C]> {
    return this.byKey({ zeroValue, seqOp, combOp });
  }

  reduceByKey<K, V>(this: Dataset<[K, V]>, reduce: (left: V, right: V) => V): Dataset<[K, V]> {
    function defined(value: V): V {
      if (value === undefined) throw new TypeError('reduceByKey met an undefined value; null may stand for none');
      return value;
    }
    if (typeof reduce !== 'function') throw new TypeError(NO_FUNCTIONS);
    return this.combineByKey(defined, (state, value) => reduce(state, defined(value)), reduce);
  }

  groupByKey<K, V>(this: Dataset<[K, V]>): Dataset<[K, V[]]> {
    const append = (group: V[], values: V[]): V[] => {
      for (const value of values) group.push(value);
      return group;
    };
    return this.aggregateByKey<K, V, V[]>([], (group, value) => append(group, [value]), append);
  }

  /** All items in order. After a by-key step they are `[key, value]` pairs, in order of first appearance. */
  async collect(): Promise<T[]> {
    const runs: T[][] = [];
    for await (const partition of this.partitions()) for (const items of partition) runs.push(items);
    return runs.flat();
  }

  private mapRuns<U>(change: (items: T[]) => U[]): Dataset<U> {
    const { partitions } = this;
    function* changed(partition: Partition<T>): Partition<U> {
      for (const items of partition) yield change(items);
    }
    return new Dataset(async function* () {
      for await (const partition of partitions()) yield changed(partition);
    });
  }

  private byKey<K, V, C>(this: Dataset<[K, V]>, definition: CustomAggregate<V, C>): Dataset<[K, C]> {
    const { partitions } = this;
    const combiner = combinerOf(definition);
    if (!combiner) throw new TypeError(NO_FUNCTIONS);

    return new Dataset(async function* () {
      const identities = new KeyIdentities();
      const merged = new Keyed<K>(new Combiners(combiner), identities);
      let count = 0;
      try {
        for await (const partition of partitions()) {
          const own = new Keyed<K>(new Combiners(combiner), identities);
          for (const pairs of partition)
            for (const [key, value] of pairs) own.combiners.mergeValue(own.idOf(key), value);
          own.keys.forEach((key, id) => merged.combiners.mergeCombiner(merged.idOf(key), own.combiners.states[id]));
          count++;
        }
      } catch (error) {
        throw error instanceof CombinerFailure ? error.cause : error;
      }
      const pairs = merged.keys.map((key, id): [K, C] => [key, merged.combiners.finish(id) as C]);
      yield* slices(pairs, Math.max(count, 1));
    });
  }
}

/** Every promise would pass a filter, and be a key of its own. */
function settled<T>(step: string, result: T): T {
  if (result instanceof Promise) throw new TypeError(`${step} takes no function that returns a promise`);
  return result;
}

/** Combiners by key. Arrays and objects are one key if their contents are equal, as tuples are in Spark. */
class Keyed<K> {
  readonly keys: K[] = [];
  private readonly simple = new Map<unknown, number>();
  private readonly compound = new Map<unknown, number>();

  constructor(
    readonly combiners: Combiners,
    private readonly identities: KeyIdentities,
  ) {}

  idOf(key: K): number {
    const isCompound = typeof key === 'object' && key !== null;
    const ids = isCompound ? this.compound : this.simple;
    const identity = isCompound ? this.identities.of(key) : key;
    let id = ids.get(identity);
    if (id === undefined) ids.set(identity, (id = this.keys.push(key) - 1));
    return id;
  }
}

/** Spark's slicing: slice `i` of `n` starts at `i * length / n`, rounded down. */
function* slices<T>(items: readonly T[], count: number): Generator<Partition<T>> {
  const cut = (index: number): number => Math.floor((index * items.length) / count);
  for (let index = 0; index < count; index++) yield [items.slice(cut(index), cut(index + 1))];
}

/** A dataset of `items`, cut into `partitions` as Spark would cut them. */
export function parallelize<T>(items: Iterable<T>, partitions = 1): Dataset<T> {
  if (!Number.isInteger(partitions) || partitions < 1)
    throw new RangeError('partitions must be a whole number from 1 up');
  const all = [...items];
  return new Dataset(() => slices(all, partitions));
}
