import { expect, test } from 'vitest';
import { valuesOf } from '../../src/aggregates/states/values.js';
import { refuseOversize } from '../../src/runtime/tables/oversize.js';
import { lines } from '../support/command.js';
import { asIfLarge, outcomeOf } from '../support/library.js';

test('a list that fits the budget, but whose printing would not, is refused', async () => {
  const text = `v\n${lines(10_000, (i) => `${'long '.repeat(20)}${i}`)}`;
  expect(await outcomeOf(text, { aggregates: 'collect(v)', memory: 2 ** 21 })).toMatch('refused: the state of');
  expect(await outcomeOf(text, { aggregates: 'count_distinct(v)', memory: 2 ** 21 })).toBe('10000');
});

test('a total that outgrows the budget is named as a total', async () => {
  const text = `k,v\n${lines(10_000, (i) => `${i % 100},${'long '.repeat(20)}${i}`)}`;
  const options = { aggregates: 'collect(v)', key: 'k', totals: true, memory: 2 ** 21 };
  expect(await outcomeOf(text, options)).toMatch('the state of the grand total needs');
});

test('the rows that top has dropped do not count against its key', async () => {
  const text = `v,note\n${lines(40_000, (i) => `${i},some words about row ${i}`)}`;
  const options = { aggregates: 'top', n: 1000, value: 'v', limit: 1, memory: 2 ** 20, ...asIfLarge(50_000, 1) };
  expect(await outcomeOf(text, options)).toBe('39999:some words about row 39999');
});

test('a key past the most that any may take does not blame --memory', () => {
  const table = {
    size: 1,
    keys: { bytes: 0 },
    states: [{ bytes: 5 * 2 ** 30 }],
    layout: { slots: [{ need: valuesOf(0) }] },
    keyText: () => 'key "a"',
  };
  const refusal = { reason: 'the state of key "a" needs more than 4 GiB, the most it may take' };
  const hint = 'group by more keys; approx_quantile needs little memory';
  expect(() => refuseOversize(table, 2 ** 34)).toThrow(
    expect.objectContaining({ problem: expect.objectContaining({ ...refusal, hint }) }),
  );
});
