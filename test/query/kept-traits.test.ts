// What a value is stays known when it is binned, picked by an aggregate, named by a folder or saved.
import { expect, test } from 'vitest';
import { output, prints, refusesData } from '../support/command.js';
import { write } from '../support/folder.js';
import { outcomeOf } from '../support/library.js';

const DATED = 'd,v\n13/01/2024 09:10,1\n05/02/2024 10:20,2\n02/03/2024 11:30,4\n';

test.each([
  ["bin(d, '1w') >= '05/02/2024'", /^6$/],
  ["bin(d, '1d') in ('Feb 5, 2024', '2024-03-02')", /^6$/],
  ["bin(d, '30m') = '2024-02-05T10:00'", /^2$/],
  ["bin(d, '1w') <= '2024-01'", /^1$/],
  ["bin(d, '1d') = '2024-02-30'", /^refused/],
  ["bin(d, '30m') >= '10:00'", /^refused/],
])('a bin of dates is no plain text: %s', async (where, outcome) => {
  expect(await outcomeOf(DATED, { aggregates: 'sum(v)', where: [where] })).toMatch(outcome);
});

test.each([
  ['max(month(d)) as m', "m >= '02'", /is a label/],
  ['first(weekday(d)) as m', "m = 'Monday'", /is a label/],
  ['first(weekday(d)) as m', "m < 'Tue'", /^2:Mon$/],
  ['last(day(d)) as m', "m > '10/02/2024'", /^4:2024-03-02$/],
])('%s is a label in %s', async (aggregates, having, outcome) => {
  expect(await outcomeOf(DATED, { aggregates, key: 'v', having })).toMatch(outcome);
});

test.each(['number(first(v))', 'trim(last(v)) + 0', 'number(mode(v))', 'number(argmax(v, v))'])(
  '%s reads a decimal comma once',
  async (aggregates) => {
    expect(await outcomeOf('k;v\na;1,125\nb;2,5\n', { aggregates, key: 'k' })).toBe('a:1.125 b:2.5');
  },
);

test('years that name columns are no constants among choices', async () => {
  const outcome = await outcomeOf('k,2019,2020\nx,5,7\n', { aggregates: "sum(if(k = 'x', 2020, 2019))" });
  expect(outcome).toMatch('also names a column');
});

test('--fill runs along labels that --pivot adds', () => {
  const csv = 'k,m,v\na,2024-01,1\na,2024-03,2\n';
  expect(output('kagg sum -v v -k k --pivot m --fill', csv)).toBe('k,2024-01,2024-02,2024-03\na,1,0,2\n');
});

test('the labels of folders are ranked', () => {
  for (const month of ['2024-03', '2024-01']) write(`months/m=${month}/a.csv`, 'v\n1\n');
  expect(output('kagg max -v m months')).toBe('max_m\n2024-03\n');
});

test('a state keeps the order of day and month', () => {
  output("kagg 'max(d) as m' -k v --save-state dated.state", DATED);
  expect(output(`kagg merge dated.state --having "m > '10/02/2024'"`)).toBe('v,m\n4,2024-03-02T11:30:00\n');
});

test('aligned text may have a list that holds the name of a column', () => {
  expect(output("kagg 'count(x)'", 'k  x  s\na  1  x;y\nb  2  y\na  3  z;x\nc  4  y;q\n')).toBe('count_x\n4\n');
});

test.each([
  ['a,b\n,9\n,100\n', "coalesce(a, b) > '10'", /^1$/],
  ['v\n$9\n$100\n', "replace(v, ' ', '') > '$10'", /^1$/],
  ['a,b\n2024-03,2024-01\n', "least(a, b) <= '2024'", /^1$/],
  ['k;v\na;9,5\nb;1,25\n', "v = '9,50'", /matches as a number but not as text/],
])('%j is not compared as text in %s', async (text, where, outcome) => {
  expect(await outcomeOf(text, { aggregates: 'count()', where: [where] })).toMatch(outcome);
});

test.each([
  ['k;v\na;2m\nb;900ms\nc;1,5s\n', 'first(v) as z', 'k', 'b c a'],
  ['k;v\na;100 €\nb;2,125 €\nc;9,50 €\n', 'first(v) as z', 'k', 'b c a'],
  ['k,t\na,2024-03-01T23:00:00-05:00\nb,2024-03-02T01:00:00Z\n', 'count()', 'k, substr(t, 1) as z', 'b a'],
])('%j sorts by what it means', async (text, aggregates, key, order) => {
  expect((await outcomeOf(text, { aggregates, key, sort: 'z' })).replace(/:.*?(?= [abc]:|$)/g, '')).toBe(order);
});

test('#N/A is missing in the text of a lookup table and of a list, unless a test spells it', async () => {
  const lookup = write('names.csv', 'id,name\n1,ann\n2,#N/A\n');
  const aggregates = "count(name), count(where name = '#N/A')";
  expect(await outcomeOf('id\n1\n2\n', { aggregates, lookup, on: 'id' })).toBe('1:1');
  expect(await outcomeOf('id,s\n1,a;#N/A;b\n', { aggregates: "count(split(s, ';'))" })).toBe('2');
});

const CODES = 'zip,v\n01234,1\n,2\n1234,5\n';
for (const query of [
  "sum -v v -k 'coalesce(zip, 0)'",
  "sum -v v -k 'if(v > 2, 1, if(v > 0, zip, 0))'",
  "'count_distinct(coalesce(zip, 0))' --skip-bad",
  "'first(concat(coalesce(zip, 0), v))'",
]) {
  refusesData(`a code is not shown as a number by ${query}`, `kagg ${query}`, CODES, 'stdin:2', 'leading zeros');
}
prints(
  'a code beside a quoted number stays as written',
  `kagg sum -v v -k "coalesce(zip, '0') as z"`,
  CODES,
  'z,sum_v\n01234,1\n0,2\n1234,5\n',
);
prints(
  'a code is a number where the query says so, adds it up or does not reach it',
  `kagg 'sum(coalesce(zip, 0)) as s, last(if(v > 1, zip, 0)) as l' -k 'coalesce(number(zip), 0) as z'`,
  CODES,
  'z,s,l\n1234,2468,1234\n0,0,\n',
);
prints(
  'an hour or a fraction beside a number is no code',
  `kagg count -k 'coalesce(h, 0) as h'`,
  'h,v\n07,1\n0.50,1\n,1\n',
  'h,count\n7,1\n0.5,1\n0,1\n',
);

prints(
  'a number beside a text stays a number',
  `kagg "coalesce(mean(v), 'n/a') as m, if(count() > 5, 'many', if(count() < 2, '', mean(v))) as n, text(m) as t" -k k --decimals 2 --to jsonl`,
  'k,v\na,1\na,1\na,2\nb,\n',
  '{"k":"a","m":1.33,"n":1.33,"t":"1.3333333333333333"}\n{"k":"b","m":"n/a","n":null,"t":"n/a"}\n',
);
