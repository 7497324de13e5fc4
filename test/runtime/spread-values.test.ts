// With no key, the values that are tallied may be spread over parts, which must change no answer.
import { expect, test, vi } from 'vitest';
import { Tally } from '../../src/aggregates/states/tally.js';
import { rolls } from '../kernel/dice.js';
import { lines, output } from '../support/command.js';
import { write } from '../support/folder.js';
import { asIfLarge, outcomeOf, rowsOf } from '../support/library.js';

const SPELLINGS = ['é', 'e\u0301', 'É', 'a value that is longer than sixteen bytes '];

/** The rows, and whether the main thread counted any part. */
async function watched(options) {
  const saveGist = vi.spyOn(Tally.prototype, 'saveGist');
  const rows = await rowsOf(options);
  const isSpread = saveGist.mock.calls.length > 0;
  saveGist.mockRestore();
  return { rows, isSpread };
}

test.each([
  [{ aggregates: 'count_distinct(s), mode(s), mode(x), median(y), first(s)' }, 1],
  [{ aggregates: 'count_distinct(s), mode(s), count_distinct(x where y < 5), distinct(y)', ignoreCase: true }, 2],
  [{ aggregates: 'count_distinct(s), mode(y * 2), count_distinct(s where y > 99)', totals: true }, 2],
])('a table that is shed keeps no value twice: %j', (query, threads) =>
  rolls(2, async (dice) => {
    const text = () =>
      dice.pick([null, dice.pick(SPELLINGS) + dice.below(1500), dice.pick(SPELLINGS) + dice.below(90)]);
    const record = () => ({ s: text(), x: dice.pick([dice.below(50), String(dice.below(50))]), y: dice.below(9) });
    const records = lines(12_000, () => JSON.stringify(record()));
    const options = { files: write('in.jsonl', records), ...query };
    const spread = await watched({ ...options, ...asIfLarge(20_000, threads), memory: 2 ** 19 });
    expect(spread).toEqual({ rows: await rowsOf({ ...options, threads: 1 }), isSpread: true });
  }),
);

test('values that seldom come again are spread until they have come often', async () => {
  const [rows, values] = [1_500_000, 150_000];
  const files = write('in.csv', `s\n${lines(rows, (i) => `v${i === rows - 1 ? 7 : i % values}`)}`);
  const options = { aggregates: 'count_distinct(s) as n, mode(s) as m', files, ...asIfLarge(2 ** 18, 1) };
  expect(await watched(options)).toEqual({ rows: [{ n: values, m: 'v7' }], isSpread: true });
});

test('spread values still count against the budget', async () => {
  const text = `v\n${lines(40_000, (i) => `${'long '.repeat(20)}${i}`)}`;
  expect(await outcomeOf(text, { aggregates: 'count_distinct(v)', memory: 2 ** 21 })).toMatch('approx_distinct');
});

test('a saved state keeps every value', () => {
  for (const start of [0, 100_000]) write(`${start}.csv`, `s\n${lines(200_000, (i) => `v${start + i}`)}`);
  for (const start of [0, 100_000]) output(`kagg count_distinct -v s --save-state ${start}.state ${start}.csv`);
  expect(output('kagg merge 0.state 100000.state')).toBe('count_distinct_s\n300000\n');
});
