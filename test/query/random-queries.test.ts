// Features in combination, on tables so small or so monotonous that all rows, or none, take each shortcut.
import { expect, test } from 'vitest';
import { rolls } from '../kernel/dice.js';
import { asIfLarge, outcomeOf } from '../support/library.js';

const NUMBERS = ['', 'NA', '999 950 920', '0 0.0', '1.5 NA ', '$5 $- (3)', '1e3 12345678901234567890.5'];
const TEXTS = ['', 'a b A', 'NA N #N/A', 'jan feb dec', '9:00 10:15', '1.2.3 1.10.0', '[1] []', 'yes no ', '1 10 x'];
const DATES = ['', '2024-01-01 2024-03-05 ', '2024-01-01T10:00:00Z 2024-01-01T23:30:00.5Z NA', '2024-01 2024-02'];

/** `<name>` stands for one of that name's forms. */
const FORMS = {
  column: ['a', 'b', 's', 'd'],
  number: ['a', 'b', 'a * b', 'a / b', 'round(a)', 'coalesce(a, 0)', 'length(<text>)', 'if(<test>, a, b)', 'number(s)'],
  text: ['s', 'upper(s)', 'trim(s)', 'substr(s, 2)', "replace(s, 'a', '')", 'coalesce(s, a)', 'weekday(d)', 'month(d)'],
  test: ['a > 1', "s != 'a'", '<column> is missing', 'a in (950, 0)', "s ~ '^.$'", "d >= '2024-02-01'"],
  ofNumbers: ['sum', 'mean', 'min', 'median', 'stddev', 'count'],
  ofCells: ['first', 'last', 'mode', 'max', 'count_distinct', 'distinct'],
  call: ['<ofNumbers>(<number>)', '<ofCells>(<text>)', '<ofCells>(<column> where <test>)', 'argmax(s, <number>)'],
  later: ['lag(x)', 'cumsum(x)', 'rank(x)', 'share(x)', 'upper(x)', "coalesce(x, '-')", 'lower(k)', '<call>'],
  key: ['<text>', '<column>', 'bin(a, 2)'],
};

test('any query is answered or refused in words, and the same however the input is cut', async () => {
  let answered = 0;
  await rolls(400, async (dice) => {
    const spelt = (form) => form.replace(/<(\w+)>/g, (_, name) => spelt(dice.pick(FORMS[name])));
    const maybe = (count, value) => (dice.oneIn(count) ? value : undefined);
    const columns = [NUMBERS, NUMBERS, TEXTS, DATES].map((kind) => dice.pick(kind).split(' '));
    const rows = dice.list(dice.pick([0, 1, 2, 3, 8, 30]), () => `r,${columns.map((cells) => dice.pick(cells))}\n`);
    const csv = `row,a,b,s,d\n${rows.join('')}`;
    const query = {
      aggregates: spelt('<call> as x, <later> as y'),
      key: spelt('<key> as k'),
      where: maybe(3, spelt('<test>')),
      na: maybe(2, [dice.pick(columns.flat()) || 'NA']),
      sort: maybe(2, dice.pick(['k', 'x', '-y'])),
      pivot: maybe(6, 'b'),
      totals: dice.oneIn(5),
      skipBad: dice.oneIn(2),
      totalRows: 'keep',
    };
    const outcome = await outcomeOf(csv, query);
    expect(await outcomeOf(csv, { ...query, ...asIfLarge(30, 1) })).toBe(outcome);
    answered += Number(!outcome.startsWith('refused'));
  });
  expect(answered).toBeGreaterThan(200);
});
