import fc from 'fast-check';
import { asIfLarge } from './library.js';

/** Checks a property from a fixed seed. KAGG_TEST_RUNS sets the number of runs, and KAGG_TEST_SEED another seed. */
export function holds(runs, ...parts) {
  const predicate = parts.pop();
  const { KAGG_TEST_RUNS = runs, KAGG_TEST_SEED = 1 } = process.env;
  const property = fc.asyncProperty(...parts, async (...values) => void (await predicate(...values)));
  return fc.assert(property, { numRuns: Number(KAGG_TEST_RUNS), seed: Number(KAGG_TEST_SEED), endOnFailure: true });
}

export const sample = (arbitrary, count) => fc.sample(arbitrary, { numRuns: count, seed: 1, unbiased: true });
export const listOf = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: 'max' });
export const textOf = (units, maxLength) =>
  listOf(fc.constantFrom(...units), 0, maxLength).map((list) => list.join(''));

const scaled = (units, most) =>
  fc.tuple(units, fc.nat(most)).map(([whole, places]) => {
    const digits = String(whole)
      .replace('-', '')
      .padStart(places + 1, '0');
    const point = digits.length - places;
    return `${whole < 0 ? '-' : ''}${digits.slice(0, point)}${places > 0 ? '.' : ''}${digits.slice(point)}`;
  });
const sign = fc.constantFrom(1n, -1n);
const near = (edge) => fc.tuple(sign, fc.bigInt(-3n, 3n), edge).map(([sign, offset, edge]) => sign * (edge + offset));

/** Written numbers, by the path that they take through the arithmetic. */
export const NUMBERS = {
  whole: fc.integer({ min: -20, max: 20 }).map(String),
  short: scaled(fc.integer({ min: -99_999, max: 99_999 }), 4),
  doubles: fc.tuple(fc.integer(), fc.integer({ min: 1, max: 2 ** 30 })).map(([a, b]) => String(a / b)),
  exponents: fc.tuple(scaled(fc.integer(), 9), fc.integer({ min: -30, max: 30 })).map((parts) => parts.join('e')),
  long: scaled(fc.bigInt(-(10n ** 40n), 10n ** 40n), 40),
  edges: scaled(
    near(fc.constantFrom(2n ** 31n, 2n ** 52n, 2n ** 53n, 10n ** 15n, 10n ** 18n, 2n ** 63n, 2n ** 64n)),
    2,
  ),
};
export const anyNumber = fc.oneof(...Object.values(NUMBERS));

/** A worker takes a while to start, so most runs do without. */
const threads = fc.integer({ min: 0, max: 5 }).map((draw) => (draw === 3 ? 2 : 1));

/** How a run is cut: as by default, with a table for each thread, or as with `-p`, with one for each partition. */
export const engine = fc.oneof(
  fc.tuple(fc.integer({ min: 5, max: 400 }), threads).map(([bytes, threads]) => asIfLarge(bytes, threads)),
  fc.record({ partitions: fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 5, max: 150 })), threads }),
);
