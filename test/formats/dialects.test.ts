import { expect, test } from 'vitest';
import { rolls } from '../kernel/dice.js';
import { lines, prints } from '../support/command.js';
import { outcomeOf } from '../support/library.js';

const SUM = { aggregates: 'sum(v)' };
const KEYS = { aggregates: 'count()', key: 'k' };

test.each([
  ['a table pasted into a quoted cell', 'v,k\n1,x\n4,"pasted:\na\tb\tc\n1\t2\t3\n4\t5\t6"\n'],
  ['commas in prose', 'k, n;v\nLee, Ann;1\nFox, Bo;4\n'],
  ['lists of equal length', 'k,v\na|b|c,1\nd|e|f,4\n'],
])('is not misled about the delimiter by %s', async (_, text) => expect(await outcomeOf(text, SUM)).toBe('5'));

test('refuses two delimiters that fit equally well', async () => {
  expect(await outcomeOf('a;b,c\nd;e,f\n', { ...KEYS, key: '1', header: false })).toMatch(/--delimiter semicolon or/);
});

test('passes over comments of several kinds, and learns nothing from them', async () => {
  const text = `track x\n${lines(70, (i) => `//${i},a,b`)}k\tv\na\t1\n//b\t9\ntrack y\nb\t4\n`;
  expect(await outcomeOf(text, { ...SUM, comment: ['//', 'track'] })).toBe('5');
});

test.each([
  ['"say \\"hi\\", ok"', 'say "hi", ok'],
  ['"ends\\\\"', 'ends\\'],
  ['a\\,b', 'a,b'],
  ['a\\\nb', 'a\nb'],
  ['C:\\dir', 'C:\\dir'],
  ['"a ""b"" \\""', 'a "b" "'],
])('reads %j with --escape, at any partitioning', async (written, key) => {
  const text = `k,v\n${lines(60, (i) => (i % 3 === 0 ? `${written},1` : 'plain,2'))}`;
  for (const partitions of [1, 9])
    expect(await outcomeOf(text, { ...KEYS, escape: '\\', partitions })).toBe(`${key}:20 plain:40`);
});

test('reads escapes that hide a separator among those that hide none', () =>
  rolls(10, async (dice) => {
    const PIECES = [
      ['x', 'x'],
      ['\\N', '\\N'],
      ['\\\\', '\\'],
      ['\\,', ','],
      ['\\"', '"'],
      ['\\\n', '\n'],
    ];
    const piece = () => dice.pick(dice.oneIn(20) ? PIECES : PIECES.slice(0, 3));
    const rows = dice.list(400, () => dice.list(dice.below(24), piece));
    const cell = (row, side) => `r${row}-${rows[row].map((each) => each[side]).join('')}.`;
    const text = `k,v\n${lines(rows.length, (row) => `${cell(row, 0)},1`)}`;
    const outcome = await outcomeOf(text, { ...KEYS, escape: '\\', partitions: 1 + dice.below(9) });
    expect(outcome).toBe(rows.map((_, row) => `${cell(row, 1)}:1`).join(' '));
  }));

test('refuses quotes that would fuse the rows of a tab file, wherever they stand', async () => {
  const text = `k\tn\tv\n${lines(500, () => 'a\tb\t0')}a\t"Opening\t1\nb\tsize 9"\t4\n`;
  expect(await outcomeOf(text, SUM)).toMatch(/in.csv:502: .*--quote none/);
  expect(await outcomeOf(text, { ...SUM, quote: 'none' })).toBe('5');
  expect(await outcomeOf(text, { ...SUM, quote: '"' })).toBe('4');
});

test('reads a quoted line break in a tab file', async () => {
  expect(await outcomeOf('k\tn\tv\na\t"two\nlines"\t1\nb\tx\t4\n', SUM)).toBe('5');
});

test.each([
  ['other columns', 'v;w\n1.200;0,5\n300;1\n', '1500'],
  ['a leading dollar, whatever other columns show', 'w;v\n1,5;$1,200\n2,5;$300\n', '1500'],
  ['no quoted list', 'ids,v\n"1,2",1.200\n"3,4",2.500\n', '3.7'],
  ['no month', 'month;v\n01.2024;1.200\n02.2024;2.300\n', /--decimal/],
  ['no version', 'release;v\n1.2;1.200\n1.10;300\n', /--decimal/],
  ['nothing that would make thousands of coordinates', 'w;v\n1,50;52.520\n2,25;48.137\n', /--decimal/],
])('takes the decimal mark from %s', async (_, text, outcome) => expect(await outcomeOf(text, SUM)).toMatch(outcome));

prints(
  'lets a byte order mark outrank --encoding',
  'kagg sum -k k -v v a b c --encoding windows-1252',
  {
    a: '\ufeffk,v\ncafé,1\n',
    b: Buffer.from('k,v\ncafé,2\n', 'latin1'),
    c: Buffer.from('\ufeffk,v\ncafé,4\n', 'utf16le'),
  },
  'k,sum_v\ncafé,7\n',
);
