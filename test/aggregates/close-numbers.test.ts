import { expect, test } from 'vitest';
import { lines } from '../support/command.js';
import { asIfLarge, outcomeOf } from '../support/library.js';

const COUNT = 401;
/** 0 to 400, in no order. */
const stepAt = (row) => BigInt((row * 173) % COUNT);

test.each([
  ['ids', 10n ** 19n],
  ['negative ids', -(10n ** 19n)],
  ['numbers too long for limbs', 10n ** 60n + 1n],
  ['numbers beyond the range of doubles', 10n ** 400n + 1n],
])('%s that have one nearest double are ranked exactly', async (_, base) => {
  const text = `v\n${lines(COUNT, (row) => base + stepAt(row))}`;
  const shown = (...steps) => steps.map((step) => base + step);
  for (const engine of [{}, asIfLarge(2000, 1)]) {
    const answer = (options) => outcomeOf(text, { value: 'v', ...options, ...engine });
    expect(await answer({ aggregates: 'median,p25,mad' })).toBe([...shown(200n, 100n), 100].join(':'));
    expect(await answer({ aggregates: 'top', n: 3 })).toBe(shown(400n, 399n, 398n).join(' '));
    expect(await answer({ aggregates: 'bottom', n: 3 })).toBe(shown(0n, 1n, 2n).join(' '));
  }
});

test('numbers that tie in their first 32 digits are ranked too, and the earliest wins among equals', async () => {
  const valueAt = (row) => 10n ** 50n + BigInt(row % 2) * 10n ** 25n + BigInt(row % 10);
  const text = `row,v\n${lines(100, (row) => `${row},${valueAt(row)}`)}`;
  const expected = [9, 19, 29].map((row) => `${row}:${valueAt(row)}`).join(' ');
  expect(await outcomeOf(text, { aggregates: 'top', value: 'v', n: 3 })).toBe(expected);
});

test('among many leaders, equal long numbers keep the order of the input however it is cut', async () => {
  const valueAt = (row) => 10n ** 19n * BigInt(1 + ((row * 7) % 5)) + (row % 5 === 2 ? BigInt(row % 3) : 0n);
  const rows = Array.from({ length: 900 }, (_, row) => row);
  const text = `row,v\n${lines(rows.length, (row) => `${row},${valueAt(row)}`)}`;
  const best = rows.toSorted((a, b) => Number(valueAt(b) - valueAt(a))).slice(0, 400);
  for (const engine of [{}, asIfLarge(2000), { partitions: 7 }]) {
    const outcome = await outcomeOf(text, { aggregates: 'top', value: 'v', n: best.length, ...engine });
    expect(outcome).toBe(best.map((row) => `${row}:${valueAt(row)}`).join(' '));
  }
});
