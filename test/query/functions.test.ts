import { expect, test } from 'vitest';
import { prints, refusesData } from '../support/command.js';
import { evaluate } from '../support/library.js';

test.each([
  ['a + b', 'a,b\n0.1,0.2\n9007199254740992,1\n1,', ['0.3', '9007199254740993', '']],
  ['a - b * 2', 'a,b\n1,0.45', ['0.1']],
  ['-(a - b) * 2', 'a,b\n1,0.45', ['-1.1']],
  ['a / b', 'a,b\n1,3\n0.3,0.1\n1,0', ['0.3333333333333333', '3', '']],
  ['a / b * 3', 'a,b\n1,3', ['0.9999999999999999']],
  ['a / 100', 'a\n1999\n-0.5\n', ['19.99', '-0.005', '']],
  ['a / 1000', 'a\n9007199254740991', ['9007199254740.99']],
  ['a % b', 'a,b\n7,3\n-7,3\n1.1,0.5\n1,0', ['1', '-1', '0.1', '']],
  ['if(a > 1, "big", "small")', 'a\n2\n1\n', ['big', 'small', 'small']],
  ['coalesce(a, b, 0)', 'a,b\n1,2\nNA,2\n,', ['1', '2', '0']],
  ['abs(a)', 'a\n-1.5\n2', ['1.5', '2']],
  ['round(a)', 'a\n2.5\n-2.5\n-0.4', ['3', '-3', '0']],
  ['round(a, 2)', 'a\n1.005\n2.675', ['1.01', '2.68']],
  ['floor(a)', 'a\n1.9\n-1.1', ['1', '-2']],
  ['ceil(a)', 'a\n1.1\n-1.9', ['2', '-1']],
  ['bin(a, 0.1)', 'a\n0.3\n0.39\n-0.01', ['0.3', '0.3', '-0.1']],
  ['lower(s)', 's\nÀB', ['àb']],
  ['upper(s)', 's\nàb', ['ÀB']],
  ['trim(s)', 's\n" a b "', ['a b']],
  ['length(s)', 's\na😀é', ['3']],
  ['substr(s, 2, 2)', 's\na😀cd\nx', ['😀c', '']],
  ['substr(s, -2)', 's\nabcd', ['cd']],
  ['replace(s, ".", "$&")', 's\na.b.c', ['a$&b$&c']],
  ['extract(s, "id=([0-9]+)")', 's\nx id=42 y\nnone', ['42', '']],
  ['extract(s, "[0-9]+")', 's\nab12cd', ['12']],
  ['a ^ 2', 'a\n0.1\n-3\n4294967297\n', ['0.01', '9', '18446744082299486209', '']],
  ['a ^ -2', 'a\n4\n3\n0', ['0.0625', '0.1111111111111111', '']],
  [
    'a ^ b',
    'a,b\n1.1,20\n2,-1\n9,0.5\n-8,0.5\n0,0\n-1,1e30\n2,',
    ['6.72749994932560009201', '0.5', '3', '', '1', '1', ''],
  ],
  ['sqrt(a)', 'a\n1.21\n2\n-1\n0\n1e300', ['1.1', '1.4142135623730951', '', '0', '1e+150']],
  ['ln(a)', 'a\n1\n10\n0\n-1', ['0', '2.302585092994046', '', '']],
  ['log2(a)', 'a\n1024\n0.125', ['10', '-3']],
  ['log10(a)', 'a\n1000\n0.00001\n1e22\n1e-320\n1e390\n-1e-320', ['3', '-5', '22', '-320', '390', '']],
  ['exp(a)', 'a\n0\n1\n-1000', ['1', '2.718281828459045', '0']],
  ['least(a, b, 5)', 'a,b\n10,9\n2,NA\n,\n0.1,0.09', ['5', '2', '5', '0.09']],
  ['greatest(a, b)', 'a,b\n10,9\n,2\n,', ['10', '2', '']],
  ['greatest(a, b)', 'a,b\n31/12/2023,01/02/2024', ['2024-02-01']],
  ['least(a, b)', 'a,b\npear,fig', ['fig']],
  ['concat(a, " ", b)', 'a,b\nx,1.50\nx,\n,', ['x 1.50', 'x ', '']],
  ['split(s, ", ", 2)', 's\n"a,  b , c"\na', ['b', '']],
  ['split(s, ".", -1)', 's\na.tar.gz', ['gz']],
  ['substr(s, n)', 's,n\nabc,2\nabc,', ['bc', '']],
  ['regex_replace(s, "(\\d)\\d+", "<$1>")', 's\na12b3c456', ['a<1>b3c<4>']],
  ['a in (1.50, 9007199254740993)', 'a\n1.5\n9007199254740992\n9007199254740993\n', ['true', 'false', 'true', '']],
  ['a != 1 and a != 2 and b = 0', 'a,b\n1,0\n3,0\n,0', ['false', 'true', '']],
  ['s = "é" or s = "x"', 's\ne\u0301\ne\n', ['true', 'false', '']],
  ['t in ("2024-01-01", "2024-03-02")', 't\n2024-01-01T23:00\n2024-01-02\n2024-03', ['true', 'false', 'true']],
  [
    't in ("2024-01-01T12:00Z", "2024-03-02")',
    't\n2024-01-01T13:00+01:00\n2024-01-01T12:00\n2024-01-01\n2024-01-01T12:00+01:00\n2024-03-02T01:00',
    ['true', 'true', 'true', 'false', 'true'],
  ],
  ['a between 2 and b', 'a,b\n2,3\n4,3\n1,x\n,3', ['true', 'false', 'false', '']],
  [`${'('.repeat(60)}a${' between 1 and 1)'.repeat(60)}`, 'a\n1\n2', ['true', 'false']],
  ['regex_replace(s, "\\B", "-")', 's\nab😀c😀😀', ['a-b😀c😀-😀-']],
  ['regex_replace(s, "(?<!a)(?!b)", "-")', 's\na😀b', ['-a😀b-']],
  ['regex_replace(s, "(a)|$", "\\10")', 's\nba\n', ['ba00', '']],
  ['duration(s)', 's\n900ms\n1h30m\n0:03:20\n-1.5 Hours\n12\nNA', ['0.9', '5400', '200', '-5400', '12', '']],
  [
    'duration(s)',
    's\nPT1H0.5S\n"2 days, 0:00:01"\n1-00:00:00\n3:20.5\n1 min 2 s',
    ['3600.5', '172801', '86400', '200.5', '62'],
  ],
  ['duration(s)', 's\n"1,5 s"\n1.200 s\n"2,25 s"', ['1.5', '1200', '2.25']],
  ['bytes(s)', 's\n1K\n1.5 KiB\n3kB\n2MB\n7\n1E', ['1024', '1536', '3000', '2000000', '7', '1152921504606846976']],
  ['a * 1.5 ^ 2 + length("ab")', 'a\n1\n2', ['4.25', '6.5']],
  ['duration(s) > duration("1s")', 's\n900ms\n5m', ['false', 'true']],
  ['text(a)', 'a\n007', ['007']],
  ['number(s)', 's\n12 kg\n4.5Kg', ['12', '4.5']],
])('%s of %j is %j', async (expression, csv, expected) => {
  expect(await evaluate(expression, csv)).toEqual(expected);
});

test.each([
  ['a ^ b', 'a,b\n2,40000', 'limit of 10,000 digits'],
  ['a ^ b', 'a,b\n0.1,1e300', 'limit of 10,000 digits'],
  ['exp(a)', 'a\n1000', 'a result is beyond the range of doubles'],
  ['a ^ 0.5', 'a\n1e-400', 'a number is beyond the range of doubles'],
  ['duration(s)', 's\n3:20', 'reads two ways'],
  ['duration(s)', 's\n1M', 'not a duration'],
  ['duration(s)', 's\n1h30', 'not a duration'],
  ['duration(s)', 's\n-1 day 23:00:00', 'not a duration'],
  ['s > "1s"', 's\n900ms', 'would be ordered as text'],
  ['bytes(s)', 's\n100Mb', 'not a size'],
  ['split(s, ",", 0)', 's\na', 'parts count from 1'],
])('refuses %s of %j', async (expression, csv, reason) => {
  await expect(evaluate(expression, csv)).rejects.toThrow(reason);
});

prints(
  'groups by the name of the input',
  `kagg sum -k 'file() as f' -v v a.csv b.csv`,
  { 'a.csv': 'v\n1\n', 'b.csv': 'v\n2\n' },
  'f,sum_v\na.csv,1\nb.csv,2\n',
);
prints(
  'does arithmetic inside and between aggregates',
  `kagg 'sum(p*q) as paid, sum(p*q)/sum(q) as each' -k 'year(d) as y'`,
  'd,p,q\n2021-05-01,0.7,3\n2022-01-01,9.99,3\n2021-12-31,0.1,1\n',
  'y,paid,each\n2021,2.2,0.55\n2022,29.97,9.99\n',
);
refusesData('names the function that reads a time', 'kagg sum -v took', 'took\n5\n1h30m\n', 'duration(took)');
refusesData('names the function that reads a size', 'kagg sum -v size', 'size\n5\n2MiB\n', 'bytes(size)');

test('matches in a cell of many megabytes', async () => {
  expect(await evaluate('extract(s, "é(\\d)")', `s\né1${'東'.repeat(6e6)}\né2`)).toEqual(['1', '2']);
});

prints(
  'aggregates products of more digits than four limbs hold',
  `kagg 'sum(a * a) as s, max(a * a) as high, median(a * a) as middle, first(a ^ 3) as cube'`,
  'a\n1.0000000000000001\n-1.0000000000000002\n0.5\n',
  `s,high,middle,cube\n2.25000000000000060000000000000005,1.00000000000000040000000000000004,1.00000000000000020000000000000001,1.000000000000000300000000000000030000000000000001\n`,
);

for (const [fresh, replaced] of [
  ['[\\0]', '[ab]'],
  ['[$0]', '[ab]'],
  ['${1}0', 'a0'],
  ['\\g<1>0', 'a0'],
  ['$0.50', '$0.50'],
  ['$$0', '$0'],
  ['$0.csv', 'ab.csv'],
  ['$\\1', '$a'],
])
  prints(
    `regex_replace reads ${fresh}`,
    `kagg 'first(regex_replace(m, "(a)b", "${fresh}")) as m'`,
    'm\nab\n',
    `m\n${replaced}\n`,
  );

test("reads the sign of Python's durations as that of their days", async () => {
  expect(await evaluate('duration(s)', 's\n"-1 day, 23:00:00"\n-2 days +23:59:59')).toEqual(['-3600', '-86401']);
});
