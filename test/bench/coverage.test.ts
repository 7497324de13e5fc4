import { expect, test } from 'vitest';
import { EVERYDAY } from '../../bench/everyday/suite.js';
import { aggregateNames, BUILT_INS } from '../../src/aggregates/registry.js';
import { COMPARISONS } from '../../src/query/functions/comparisons.js';
import { ARITHMETIC } from '../../src/query/functions/math.js';
import { FUNCTIONS } from '../../src/query/functions/registry.js';
import { WINDOWS } from '../../src/query/result/windows.js';

const jobs = Object.values(EVERYDAY).map((job) => job.kagg ?? []);
const queries = jobs.map((args) => args.join(' '));

const isCalled = (name, among = queries) => among.some((query) => new RegExp(`\\b${name}\\(`).test(query));

test.each(['region', 'customer'])('the everyday benchmark runs every aggregate by %s', (key) => {
  const byKey = queries.filter((query) => query.endsWith(`-k ${key}`));
  const usageOf = (name) => BUILT_INS.get(name).usage;
  const names = aggregateNames().filter((name) => BUILT_INS.has(name));
  // Aliases and the percentiles share a usage line, and one job does for them all.
  const covered = new Set(names.filter((name) => isCalled(name, byKey)).map(usageOf));
  expect(names.filter((name) => !covered.has(usageOf(name)))).toEqual([]);
});

test('the everyday benchmark runs every function', () => {
  expect([...FUNCTIONS.keys(), ...WINDOWS.keys(), 'share'].filter((name) => !isCalled(name))).toEqual([]);
});

test('the everyday benchmark runs every operator', () => {
  const operators = [...Object.keys({ ...ARITHMETIC, ...COMPARISONS }), 'and', 'or', 'not', 'between', '~'];
  expect(operators.filter((operator) => !queries.some((query) => `${query} `.includes(` ${operator} `)))).toEqual([]);
});
