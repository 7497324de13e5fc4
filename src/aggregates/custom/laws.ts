// Looks for a small case in which a custom aggregate's answer depends on how its values are split.
import type { Combiner } from './combiner.js';
import { plainJson } from './state.js';

export interface Violation {
  law: string;
  /** The counterexample, a line at a time. */
  lines: string[];
}

type Values = readonly unknown[];

/** What rounding may do to the results of some values. Whole results of whole values have had none. */
interface Noise {
  size: number;
  sparesIntegers: boolean;
}

/** Short runs are tried first, from every offset, so that a counterexample is small. */
const SHORT_RUN = 5;

export class LawChecker {
  /** How many cases have been tried. */
  cases = 0;

  constructor(private readonly combiner: Combiner) {}

  /** The first violation among these keys' values. */
  check(samples: readonly Values[]): Violation | undefined {
    const runs = samples.flatMap(runsOf).sort((a, b) => a.length - b.length);
    for (const law of ['zeroIsNeutral', 'mergeIsAssociative', 'mergeAgreesWithFold'] as const) {
      for (const run of runs) {
        const violation = this[law](run);
        if (violation) return violation;
      }
    }
    return undefined;
  }

  private zeroIsNeutral(values: Values): Violation | undefined {
    const { zero, mergeCombiners } = this.combiner;
    if (!zero) return undefined;
    const state = (): unknown => this.fold(values);
    const law = 'the zero is not neutral';
    const alone = ['the state alone', state] as const;
    return (
      this.compare(law, values, alone, ['merged after the zero', () => mergeCombiners(zero(), state())]) ??
      this.compare(law, values, alone, ['merged before the zero', () => mergeCombiners(state(), zero())]) ??
      this.zeroHidesNoValue(values)
    );
  }

  /** A zero of 0 passes every merge of `max`, and still stands in for the answer when all values are negative. */
  private zeroHidesNoValue([value, ...others]: Values): Violation | undefined {
    const { zero, mergeValue, mergeCombiners } = this.combiner;
    if (others.length > 0 || typeof value !== 'number' || typeof zero!() !== 'number' || zero!() === value)
      return undefined;
    const picksOne = (merge: typeof mergeValue): boolean =>
      merge(value, value) === value && merge(zero!(), value) === zero!();
    if (!picksOne(mergeValue) || !picksOne(mergeCombiners)) return undefined;
    return {
      law: 'the zero is not neutral',
      lines: [`values: [${value}]`, `the zero wins over the value: ${plainJson(zero!())}`],
    };
  }

  private mergeIsAssociative(values: Values): Violation | undefined {
    const merge = this.combiner.mergeCombiners;
    for (const [first, second] of pairsOfCuts(values.length)) {
      const parts = [values.slice(0, first), values.slice(first, second), values.slice(second)];
      const [a, b, c] = parts.map((part) => (): unknown => this.fold(part));
      const violation = this.compare(
        'the merge is not associative',
        parts,
        ['(a + b) + c', () => merge(merge(a(), b()), c())],
        ['a + (b + c)', () => merge(a(), merge(b(), c()))],
      );
      if (violation) return violation;
    }
    return undefined;
  }

  private mergeAgreesWithFold(values: Values): Violation | undefined {
    for (let cut = 1; cut < values.length; cut++) {
      const parts = [values.slice(0, cut), values.slice(cut)];
      const violation = this.compare(
        'the merge disagrees with the fold',
        parts,
        ['folded in one partition', () => this.fold(values)],
        ['merged from two', () => this.combiner.mergeCombiners(this.fold(parts[0]), this.fold(parts[1]))],
      );
      if (violation) return violation;
    }
    return undefined;
  }

  /** Functions may change their arguments, so each use gets its own copy, as it would between threads. */
  private fold(values: Values): unknown {
    const [first, ...rest] = structuredClone(values);
    const { createCombiner, mergeValue } = this.combiner;
    return structuredClone(rest.reduce((state, value) => mergeValue(state, value), createCombiner(first)));
  }

  /** Two states are as good as equal if they, or their finished answers, are. */
  private compare(law: string, values: Values, ...ways: (readonly [string, () => unknown])[]): Violation | undefined {
    this.cases++;
    const numbers = values.flat(2).filter((value) => typeof value === 'number');
    const noise = {
      size: 1e-13 * numbers.reduce((sum, value) => sum + Math.abs(value), 0),
      sparesIntegers: numbers.every(Number.isSafeInteger),
    };
    const states = ways.map(([, make]) => make());
    if (isClose(states[0], states[1], noise)) return undefined;
    const answers = states.map((state) => this.combiner.finish(state));
    if (isClose(answers[0], answers[1], noise)) return undefined;
    return {
      law,
      lines: [`values: ${plainJson(values)}`, ...ways.map(([how], index) => `${how}: ${plainJson(answers[index])}`)],
    };
  }
}

function runsOf(values: Values): Values[] {
  const lengths = Array.from({ length: Math.min(SHORT_RUN, values.length - 1) }, (_, index) => index + 1);
  const starts = (length: number): number[] => [...values.keys()].slice(0, Math.min(values.length - length + 1, 16));
  return [...lengths.flatMap((length) => starts(length).map((start) => values.slice(start, start + length))), values];
}

/** Every way to cut a short run in three, and a spread of them for a long one. */
function* pairsOfCuts(length: number): Generator<[number, number]> {
  const step = Math.ceil(length / 8);
  for (let first = 1; first < length; first += step) {
    for (let second = first + 1; second < length; second += step) yield [first, second];
  }
}

/** Deep equality that lets numbers differ as much as doubles do when they are added in another order. */
function isClose(a: unknown, b: unknown, noise: Noise): boolean {
  if (typeof a === 'number' && typeof b === 'number' && Number.isFinite(a - b)) {
    if (noise.sparesIntegers && Number.isSafeInteger(a) && Number.isSafeInteger(b)) return a === b;
    return Math.abs(a - b) <= 1e-12 * Math.max(Math.abs(a), Math.abs(b)) + noise.size;
  }
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  const [ours, theirs] = [a, b].map(membersOf);
  return (
    ours.size === theirs.size &&
    [...ours].every(([name, member]) => theirs.has(name) && isClose(member, theirs.get(name), noise))
  );
}

function membersOf(value: object): Map<unknown, unknown> {
  if (value instanceof Set) return new Map([...value].map((member) => [plainJson(member), true]));
  if (value instanceof Date) return new Map([['time', value.toISOString()]]);
  return value instanceof Map ? value : new Map(Object.entries(value));
}
