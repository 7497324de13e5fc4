// The one adapter from a user's per-value functions, in any of Spark's three forms, to states by key id.
import { messageOf } from '../../base/errors.js';

/** Spark's `combineByKey`. */
export interface CombineByKey<V, C> {
  createCombiner: (value: V) => C;
  mergeValue: (combiner: C, value: V) => C;
  mergeCombiners: (left: C, right: C) => C;
}

/** Spark's `aggregateByKey`. */
export interface AggregateByKey<V, C> {
  zeroValue: C;
  seqOp: (state: C, value: V) => C;
  combOp: (left: C, right: C) => C;
}

/** Spark's `reduceByKey`. */
export interface ReduceByKey<V> {
  reduce: (left: V, right: V) => V;
}

/** What a module given to `--aggregator` exports. */
export type CustomAggregate<V = unknown, C = unknown> = (CombineByKey<V, C> | AggregateByKey<V, C> | ReduceByKey<V>) & {
  finish?: (state: C) => unknown;
};

/** An exception in a user's function. Whoever knows the key and the row adds them. */
export class CombinerFailure extends Error {
  aggregate?: string;
  id?: number;
  row?: number;

  constructor(
    readonly step: string,
    cause: unknown,
  ) {
    super(messageOf(cause), { cause });
  }
}

export interface Combiner {
  createCombiner: (value: unknown) => unknown;
  mergeValue: (state: unknown, value: unknown) => unknown;
  mergeCombiners: (left: unknown, right: unknown) => unknown;
  finish: (state: unknown) => unknown;
  /** A fresh copy of the zero, in the form that has one. */
  zero?: () => unknown;
}

/** The combiner that a definition stands for, or undefined if it is in none of the three forms. */
export function combinerOf(definition: unknown): Combiner | undefined {
  const members = Object(definition) as Record<string, unknown>;
  const has = (...names: string[]): boolean => names.every((name) => typeof members[name] === 'function');
  const step = (name: string): ((...args: unknown[]) => unknown) => guarded(members, name);
  const finish = has('finish') ? step('finish') : (state: unknown): unknown => state;

  if (has('createCombiner', 'mergeValue', 'mergeCombiners')) {
    const createCombiner = step('createCombiner');
    return { createCombiner, mergeValue: step('mergeValue'), mergeCombiners: step('mergeCombiners'), finish };
  }
  if (has('seqOp', 'combOp') && 'zeroValue' in members) {
    const { zeroValue } = members;
    const zero = (): unknown => (typeof zeroValue === 'object' ? structuredClone(zeroValue) : zeroValue);
    const mergeValue = step('seqOp');
    const createCombiner = (value: unknown): unknown => mergeValue(zero(), value);
    return { zero, createCombiner, mergeValue, mergeCombiners: step('combOp'), finish };
  }
  if (!has('reduce')) return undefined;
  return { createCombiner: (value) => value, mergeValue: step('reduce'), mergeCombiners: step('reduce'), finish };
}

function guarded(members: Record<string, unknown>, name: string): (...args: unknown[]) => unknown {
  const call = members[name] as (...args: unknown[]) => unknown;
  return (...args) => {
    try {
      const result = call.apply(members, args);
      if (name === 'finish' || (result !== undefined && !(result instanceof Promise))) return result;
      throw new Error(`${name} returned ${result ? 'a promise' : 'nothing'}; it must return the state`);
    } catch (error) {
      throw new CombinerFailure(name, error);
    }
  };
}

/** The states of one partition, or of several merged from left to right. A key with no value has none. */
export class Combiners {
  readonly states: unknown[] = [];

  constructor(private readonly combiner: Combiner) {}

  mergeValue(id: number, value: unknown): void {
    const state = this.states[id];
    this.states[id] =
      state === undefined ? this.combiner.createCombiner(value) : this.combiner.mergeValue(state, value);
  }

  mergeCombiner(id: number, other: unknown): void {
    if (other === undefined) return;
    const state = this.states[id];
    this.states[id] = state === undefined ? other : this.combiner.mergeCombiners(state, other);
  }

  statesOf(ids: ArrayLike<number>): unknown[] {
    const states = new Array<unknown>(ids.length);
    for (let index = 0; index < ids.length; index++) states[index] = this.states[ids[index]];
    return states;
  }

  finish(id: number): unknown {
    const state = this.states[id] === undefined ? this.combiner.zero?.() : this.states[id];
    return state === undefined ? null : this.combiner.finish(state);
  }
}
