// States over many batches whose numbers change their form on the way, merged and spilled, against plain fractions.
import { expect, test } from 'vitest';
import { rolls } from '../kernel/dice.js';
import { compare, exact, minus, nearest, over, plain, plus, printed, times, total } from '../support/exact.js';
import { write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';

const FORMS = [
  (dice) => String(dice.below(5)),
  (dice) => `${dice.digits(3)}.${dice.digits(2)}`,
  (dice) => `${dice.digits(2)}.${dice.digits(1 + dice.below(12))}`,
  (dice) => `199999999${dice.below(10)}`,
  (dice) => `900719925474099${dice.below(4)}`,
  (dice) => `999999999999999999${dice.below(10)}`,
  (dice) => `0.1000000000000000${dice.digits(3)}`,
  (dice) => `${dice.digits(3)}e${dice.below(61) - 30}`,
  (dice) => `1${'0'.repeat(24)}${dice.below(10)}`,
];

function inputOf(dice) {
  const keyCount = dice.pick([1, 4, 300, 5000]);
  const rows = dice
    .list(4, () => {
      const forms = dice.list(1 + dice.below(2), () => dice.pick(FORMS));
      const signs = dice.pick([[''], ['-'], ['', '-']]);
      const number = () => dice.pick(signs) + dice.pick(forms)(dice);
      return dice.list(dice.pick([50, 3000, 9000]), () => [`k${dice.below(keyCount)}`, number(), number()]);
    })
    .flat();
  const groups = new Map();
  rows.forEach(([key, x, y], index) => {
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push({ index, x: exact(x), y: exact(y) });
  });
  const files = write('in.csv', `i,k,x,y\n${rows.map((row, index) => `${index},${row.join()}\n`).join('')}`);
  const engine = { threads: 1, partitions: dice.pick([undefined, 1, 9]), memory: dice.pick([undefined, 2 ** 22]) };
  return { groups: [...groups], options: { files, key: 'k', ...engine } };
}

const ranked = (rows, direction) => rows.toSorted((a, b) => direction * compare(b.x, a.x));

test('sums, multiplies and ranks exactly', () =>
  rolls(6, async (dice) => {
    const { groups, options } = inputOf(dice);
    const aggregates = 'sum(x), sum(x * y), min(x), max(x), median(x), argmax(i, x), cov(x, y)';
    const found = await rowsOf({ aggregates, ...options });
    const expected = groups.map(([key, rows]) => {
      const sorted = ranked(rows, 1);
      const middle = plus(sorted[rows.length >> 1].x, sorted[(rows.length - 1) >> 1].x);
      const sums = [total(rows.map(({ x }) => x)), total(rows.map(({ x, y }) => times(x, y)))];
      const numbers = [...sums, sorted.at(-1).x, sorted[0].x, times(middle, exact('0.5'))];
      const count = exact(rows.length);
      const spread = minus(times(count, sums[1]), times(sums[0], total(rows.map(({ y }) => y))));
      const cov = rows.length > 1 ? nearest(over(spread, exact(rows.length * (rows.length - 1)))) : 0;
      return [key, ...numbers.map(plain), sorted[0].index, printed(cov)].join();
    });
    const lineOf = ([key, ...numbers]) => [key, ...numbers.map((number) => printed(number ?? 0))].join();
    expect(found.map((row) => lineOf(Object.values(row)))).toEqual(expected);
  }));

test("keeps each key's leaders, the earliest on a tie", () =>
  rolls(8, async (dice) => {
    const { groups, options } = inputOf(dice);
    const [direction, n] = [dice.pick([1, -1]), dice.pick([1, 3, 16, 17, 200])];
    const found = await rowsOf({ aggregates: direction > 0 ? 'top' : 'bottom', n, value: 'x', ...options });
    const leaders = groups.flatMap(([, rows]) => ranked(rows, direction).slice(0, n));
    expect(found.map(({ i }) => i).join()).toBe(leaders.map(({ index }) => index).join());
  }));

test("a lone key's values move out of the kernel whole, with their scale and their long numbers", async () => {
  const many = 1_100_000;
  const text = `v\n0.12345678901234567\n${'0\n'.repeat(many)}${'7\n'.repeat(many)}8.25\n0.22345678901234567\n-1\n`;
  const rows = await rowsOf({
    aggregates: 'median(v) as m, p100(v) as most',
    files: write('in.csv', text),
    threads: 1,
  });
  expect(rows.map(({ m, most }) => `${m} ${most}`)).toEqual(['0.17345678901234567 8.25']);
});
