import { expect, test } from 'vitest';
import { packStates, unpackStates } from '../../src/aggregates/custom/packing.js';

test.each([
  ['numbers', [undefined, 1.5, -0, NaN, undefined]],
  ['arrays', [[1, 2], undefined, [Infinity, 4]]],
  ['objects', [{ sum: 1, count: 2 }, { sum: 3, count: 4 }, undefined]],
  ['arrays of two lengths', [[1], [1, 2]]],
  ['an array with a name in it', [[1], Object.assign([2], { count: 3 })]],
  ['an array with text', [[1], ['1']]],
  ['objects with other names', [{ a: 1 }, { b: 1 }, { a: 1, b: 2 }]],
  ['an object that lacks a name', [{ a: 1, b: 2 }, { a: 1 }]],
  ['other data', [{ a: 1 }, new Map([['a', 1]]), null, 2n, new Set([1])]],
  ['no states', [undefined, undefined]],
])('custom states come back as they were: %s', (_, states) => {
  expect(unpackStates(packStates(states))).toEqual(states);
});
