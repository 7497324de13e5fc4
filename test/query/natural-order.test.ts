import { describe, expect, test } from 'vitest';
import { lines, output, prints, refusesCommand, refusesData } from '../support/command.js';

const column = (...cells) => `x,n\n${cells.map((cell) => `${cell},1\n`).join('')}`;

describe('--sort', () => {
  test.each([
    ['percentages', ['-5%', '8.5%', '9%', '15%']],
    ['numbers with one unit', ['9 kg', '10 kg', '100 kg']],
    ['sizes', ['0', '512', '800M', '1.5G', '12G']],
    ['sizes that end in B', ['0B', '900B', '13.3kB', '2MB']],
    ['durations', ['900ms', '2s', '1h30m']],
    ['versions', ['0.9', '1.2', '1.2.0', '1.2.0-rc1', '1.9.0', 'v1.09.3', '1.10.0', '2', '10.0.1']],
    [
      'versions with long numbers',
      ['1.0.9', `1.0.${'9'.repeat(63)}`, `1.0.${'2'.repeat(64)}`, `1.0.${'1'.repeat(130)}`],
    ],
    ['versions of which most pass for numbers', ['16.7.1', '17.1', '17.1.2', '17.2', '17.10', '18.0']],
    ['numbers beside a slip', ['1.25', '1.5', '2.5', '1.2.5']],
    ['IP addresses', ['9.255.0.1', '10.0.0.9', '10.0.0.100:80', '192.168.100.200']],
    ['times of day', ['12:30 AM', '9:00 AM', '12:15 PM', '1:00 PM']],
    ['times on a stopwatch', ['9:05', '10:00', '59:30']],
    ['balances of hours', ['-1:15', '-0:30', '+0:45', '7:30', '102:00']],
    ['bands', ['Under 1', '0', '1-4', '5 to 9 years', '10-14', '85+', '100 and over']],
    ['text, where one code is no band', ['10-14', '5-9', '7-2']],
    ['text, where bands have unlike units', ['12-23 months', '2-4 years']],
    ['text, where ranges are not round', ['100-2345', '20-3456']],
    ['bands of money', ['Less than $500', '$500 to $999', '"$1,000 to $4,999"', '"$10,000 or more"']],
    ['bands in thousands', ['<500', '500-1k', '1k-2.5k', '5-10k', '$100K-$1M', '$2M+']],
    ['bands of shares', ['0-5%', '5%-10%', '10-100%']],
    ['intervals', ['"(-inf, -10.0]"', '"(-10.0, -2.5]"', '"(5, 10]"', '"(10, 1e+03]"', '"(1e+03, inf]"']],
    ['bands of amounts', ['0-249', '250-1249', '10000-49999', '100000+']],
    ['months', ['Jan', 'February', 'apr', 'NA']],
    ['halves of years', ['H1 2023', 'H2 2023', 'H1 2024']],
    ['months of years', ['Dec 2023', 'Jan 2024', 'Feb 2024']],
    ['months as a spreadsheet shows them', ['Jan-24', 'Feb-24', 'Mar-24']],
    ['text, where two fields may be hours or minutes', ['8:00', '8:30:15', '9:00']],
    ['text, where numbers are no years', ['01-1001', '01-1002', '02-1001']],
    ['text, where a double would round', ['1700000000000000001ns', '1700000000000000002ns']],
    ['days of months', ['Jan 5', 'Jan 12', 'Feb 1']],
    ['weekdays', ['Mon', 'Fri', 'Sun']],
    ['text, where one cell has another form', ['Apr', 'Jan', 'Julia']],
    ['text, where the units are unlike', ['10 kg', '9 lb']],
  ])('puts %s in order', (_, cells) => {
    const sorted = output(`kagg 'sum(n) as n' -k x --sort x`, column(...cells.toReversed()));
    expect(sorted).toBe(column(...cells));
  });

  prints(
    'keeps text(x) as text',
    `kagg 'sum(n) as n' -k x --sort 'text(x)'`,
    column('Jan', 'Feb'),
    column('Feb', 'Jan'),
  );

  prints(
    'reads the numbers before a unit by their decimal mark',
    `kagg 'sum(n) as n' -k x --sort x --decimal comma`,
    'x;n\n1.200 kg;1\n900 kg;1\n',
    column('900 kg', '1.200 kg'),
  );

  test('judges the form over all the groups', () => {
    const sizes = `x,n\n${lines(40_000, (index) => `${index + 1}K,1`)}`;
    const highest = (input) =>
      output(`kagg 'sum(n) as n' -k x --sort -x --limit 1 -j 2 --memory 4M in.csv`, { 'in.csv': input });
    expect(highest(sizes)).toBe(column('40000K'));
    expect(highest(`${sizes}0x,1\n`)).toBe(column('9K'));
  });
});

describe('a comparison of texts', () => {
  for (const bound of ['10%', '10 kg', '1kg', '10°C', '1B', '1 t'])
    refusesCommand(`refuses the bound ${bound}`, `kagg count -w "x > '${bound}'"`, column('9%'), `number('${bound}')`);
  refusesData('refuses names', `kagg count --skip-bad -w "x <= 'Fri'"`, column('Mon'), 'x in (…)');
  refusesData('refuses two columns of sizes', `kagg count -w 'a > b'`, 'a,b,n\n900M,2G,1\n', 'bytes(a)');
  refusesData('refuses a time that reads two ways', `kagg count -w "x > '1:00:00'"`, column('05:30'), 'read two ways');
  refusesData('refuses hours that may be minutes', `kagg count -w "x > '40:00'"`, column('37:30:00'), 'read two ways');
  refusesData('refuses what may be a code', `kagg count -w "x > '12-2020'"`, column('11-2021'), 'text(x)');
  prints(
    'leaves two columns of words alone',
    `kagg count -w 'a < b'`,
    'a,b,n\n1 Low,2 Med,1\nApril,Jan,1\n',
    'count\n2\n',
  );
  for (const pair of ['Jan,Feb', 'Thursday,Friday'])
    refusesData(`refuses two columns with ${pair}`, `kagg count -w 'a < b'`, `a,b,n\n${pair},1\n`, 'text(a)');
  refusesData('refuses greatest', `kagg 'first(greatest(a, b))'`, 'a,b,n\n900M,2G,1\n', 'bytes(a)');
  refusesData('refuses in --having', `kagg count -k x --having "x > 'Jan'"`, column('Feb'), 'ordered as text');

  test.each([
    ["x between '8:00' and '11:00'", ['9:00', '10:15'], ['7:59', '17:30']],
    ["x between '09:00' and '10:00'", ['09:00:00', '10:00:00'], ['08:59:59', '10:00:30']],
    ["x < '9:05:30'", ['0:00:00', '09:05:29'], ['9:05:30', '09:05:30', '10:00:00']],
    ["x >= '09:00:00'", ['09:00', '13:30'], ['08:00']],
    ["x > '25:00'", ['59:00', '100:00', '26:00:00'], ['24:59', '9:00', '0:10:00']],
    ["x < '-0:45'", ['-1:15', '-10:00'], ['-0:30', '+0:45', '7:30']],
    ["x > '1pm'", ['2 PM', '13:01'], ['9am', '12:30 PM']],
    ["x >= '2024-02'", ['Feb 2024', '2024-10'], ['Jan 2024', 'Dec 2023', '2024-01']],
    ["x >= '2024-Q1'", ['Q2 2024'], ['Q4 2023']],
    ["x between '11-0000' and '12-0000'", ['11-1011', '11-9199'], ['13-1011']],
    ["x between 'Jan-01' and 'Jan-31'", ['Jan-01', 'Jan-02'], ['Jan-32']],
    ["x >= '2 Med'", ['2 Med', '3 High'], ['1 Low']],
    ["x < 'Mar'", ['Ann', 'Julia'], ['Zoe']],
    ["text(x) > '10:00'", ['9:00'], ['0:00']],
    ["n > 1 and x <= 'Fri'", [], ['Mon']],
  ])('%s holds for %j', (condition, kept, others) => {
    const picked = output(`kagg 'sum(n) as n' -k x -w "${condition}"`, column(...kept, ...others));
    expect(picked).toBe(column(...kept));
  });

  prints('leaves hashes alone', `kagg count -w 'a < b'`, 'a,b,n\n1234567e,2234567b,1\n', 'count\n1\n');
});

prints(
  'a running total follows the calendar over the names of unpivoted months',
  `kagg 'cumsum(sum(value)) as c' -v 2: --unpivot m`,
  'r,Feb 2024,Jan 2024\na,2,1\n',
  'm,c\nJan 2024,1\nFeb 2024,3\n',
);
refusesData('billions are no bytes', `kagg 'sum(bytes(x))'`, column('900M', '1.2B'), '"1.2B" is not a size');
prints(
  'minutes and seconds read as the hint says',
  `kagg "sum(duration(concat(x, '.0'))) as s"`,
  column('4:30', '75:10'),
  's\n4780\n',
);
prints('whole bytes may have places', `kagg 'sum(bytes(x)) as s'`, column('0.00B', '10.0B'), 's\n10\n');

for (const labels of [
  ['2023 NOV', '2023 DEC', '2024 JAN'],
  ['2023-Nov', '2023-Dec', '2024-Jan'],
  ['2023年9月', '2023年10月', '2024年1月'],
  ['Q4 FY23', 'Q1 FY24', 'Q2 FY24'],
  ['Week 2', 'Week 9', 'Week 10'],
  ['2nd', '3rd', '10th'],
  ['2023M11', '2024M2', '2024M10'],
]) {
  const input = `m;v\n${labels
    .toReversed()
    .map((label) => `${label};1\n`)
    .join('')}`;
  const counted = labels.map((label, index) => `${label},${index + 1}\n`).join('');
  prints(`a window runs along ${labels}`, `kagg 'cumsum(sum(v)) as n' -k m`, input, `m,n\n${counted}`);
  prints(`a condition orders ${labels}`, `kagg count -w 'm >= "${labels[1]}"'`, input, 'count\n2\n');
}

const dotted = 'm;v\n01.2024;4\n11.2023;1\n12.2023;2\n';
prints(
  'a window runs along months with a dot',
  `kagg 'cumsum(sum(v)) as n' -k m`,
  dotted,
  'm,n\n11.2023,1\n12.2023,3\n01.2024,7\n',
);
prints(
  'numbers that only look like those sort as numbers',
  'kagg count -k m --sort m',
  'm\n12.1950\n10.2000\n',
  'm,count\n10.2000,1\n12.1950,1\n',
);
refusesCommand(
  'a month with a dot is no bound',
  `kagg count -w 'm >= "12.2023"'`,
  dotted,
  'may be a month or a number',
);

describe('a column that has no value in the head', () => {
  const late = (...cells) =>
    `id,d\n${lines(12_000, (i) => `${'x'.repeat(90)}${i},`)}${cells.map((d) => `y,${d}\n`).join('')}`;
  const SORT = `kagg count -k d --sort d -w 'id = "y"' --no-output-header`;
  prints('sorts as dates if it has only those', SORT, late('01/15/2024', '12/31/2023'), '12/31/2023,1\n01/15/2024,1\n');
  prints('follows --dates', `${SORT} --dates dmy`, late('01/03/2024', '02/01/2024'), '02/01/2024,1\n01/03/2024,1\n');
  prints(
    'takes their order from them, and puts a word last',
    SORT,
    late('TBD', '5/12/2024', '25/2/2024'),
    '25/2/2024,1\n5/12/2024,1\nTBD,1\n',
  );
  refusesData('is refused if they read two ways', SORT, late('01/03/2024', '02/01/2024'), 'reads two ways');
  prints('sorts as numbers if it has those', SORT, late('10', '9'), '9,1\n10,1\n');
});

test.each([
  ['PT3600S', 'PT32400S', 'P1DT2H'],
  ['3:00:00', '2 days 0:00:00', '10 days 0:00:00'],
  ['PT2M', 'P2D', 'P10D'],
  ['-1 days +23:00:00', '2 days 00:00:00.123456789', '10 days 00:00:00'],
  ['0 days 09:00:00', '9 days 00:00:00', '10 days 00:00:00'],
])('durations such as %s sort by their length', (...cells) => {
  const sorted = output('kagg count -k x --sort x --raw --no-output-header', column(...cells.toReversed()));
  expect(sorted).toBe(cells.map((cell) => `${cell},1\n`).join(''));
});

describe('months such as Nov-23 over several years', () => {
  const months = column('Nov-23', 'Dec-23', 'Jan-24');
  const running = "kagg 'cumsum(sum(n))' -k x --no-output-header";
  prints('go as years where those make a series', running, months, 'Nov-23,1\nDec-23,2\nJan-24,3\n');
  prints('go as days where those do', running, column('Feb-01', 'Jan-30', 'Jan-31'), 'Jan-30,1\nJan-31,2\nFeb-01,3\n');
  prints('may have gaps', running, column('Jan-24', 'Jun-23', 'Nov-23'), 'Jun-23,1\nNov-23,2\nJan-24,3\n');
  prints('go as the ends of months', running, column('Sep-30', 'Jul-31', 'Aug-31'), 'Jul-31,1\nAug-31,2\nSep-30,3\n');
  refusesData('may run over New Year', running, column('Dec-30', 'Dec-31', 'Jan-01'), 'a year or a day');
  prints('have no day past 31', running, column('Jan-00', 'Dec-97', 'Feb-05'), 'Dec-97,1\nJan-00,2\nFeb-05,3\n');
  refusesData('are refused where neither do', running, column('Jan-01', 'Jan-25', 'Feb-01'), 'a year or a day');
  refusesData(
    'may lie between two days of another month, as years',
    `kagg count -w "x between 'Jan-01' and 'Jan-31'"`,
    column('Jan-02', 'Feb-02'),
    '"Feb-02" and "Jan-01"',
  );
  refusesData('are not compared as text', `kagg count -w "x >= 'Jan-24'"`, months, 'date(x, format)');
});

prints(
  'puts a last category after the names that have an order',
  'kagg count -k x --sort x --no-output-header',
  column('Mar', 'Unknown', 'Jan', 'Feb'),
  'Jan,1\nFeb,1\nMar,1\nUnknown,1\n',
);

describe('periods that are cells', () => {
  const picked = (test) => `kagg count -k x -w "${test}" --no-output-header`;
  const months = column('2024-01', '2024-04');
  const weeks = column('2024-W01', '2024-W09', '2024-W40');
  prints('equal their other spellings', picked("x = 'Apr 2024'"), months, '2024-04,1\n');
  prints('do so in a list', picked("x not in ('2024-Q4', 'x')"), column('Q4 2024', 'Q1 2025'), 'Q1 2025,1\n');
  prints('keep their spelling as text', picked("text(x) != 'Apr 2024'"), months, '2024-01,1\n2024-04,1\n');
  prints('go by the number of a week', picked("x >= '2024-W9'"), weeks, '2024-W09,1\n2024-W40,1\n');
  refusesData('are not ordered beside a longer one', picked("x <= '2024-Q1'"), months, 'unlike lengths');
  refusesData('are not ordered as weeks beside a month', picked("x >= '2024-06'"), weeks, 'unlike lengths');
});

describe('versions and IP addresses', () => {
  const versions = column('1.2.0', '1.9.0', '1.10.0', '10.0.1-rc1', '', 'beta');
  test.each([
    ["x between '1.9.0' and '1.11.0'", versions, ['1.9.0', '1.10.0']],
    ["x < '1.10'", versions, ['1.2.0', '1.9.0']],
    ["x >= '2' and x != 'beta'", versions, ['10.0.1-rc1']],
    ["text(x) < '1.9.0'", versions, ['1.2.0', '1.10.0']],
    ["x > 'v1.9.3'", column('v1.9.3', 'v1.09.12', 'v1.9.02'), ['v1.09.12']],
    ["x <= '10.0.0.20'", column('10.0.0.9', '10.0.0.100:80', '9.255.0.1'), ['10.0.0.9', '9.255.0.1']],
    ['x > y', 'x,y\n1.10.0,1.9.0\n1.2.3,1.2.10\n2.0.0,2.0.0\n', ['1.10.0']],
  ])('%s', (condition, input, expected) => {
    const printed = output(`kagg count -k x --no-output-header -w "${condition}"`, input);
    expect(printed).toBe(lines(expected.length, (row) => `${expected[row]},1`));
  });

  test.each([
    ['--sort x', ['1.10.0', '', 'unknown', '1.9.0'], ['1.9.0', '1.10.0', 'unknown', '']],
    ['--sort -x', ['1.9.0', '', 'unknown', '1.10.0'], ['1.10.0', '1.9.0', 'unknown', '']],
    ["--sort 'text(x)'", ['1.9.0', '1.10.0'], ['1.10.0', '1.9.0']],
    ['--sort x', ['1.9.0', 'beta', '1.10.0'], ['1.10.0', '1.9.0', 'beta']],
  ])('%s on %j', (flags, cells, expected) => {
    const printed = output(`kagg count -k x --no-output-header ${flags}`, column(...cells));
    expect(printed).toBe(lines(expected.length, (row) => `${expected[row]},1`));
  });

  test('a window runs along them', () => {
    const printed = output(`kagg 'cumsum(count()) as n' -k x`, column('1.9.0', '1.10.0', '1.2.0'));
    expect(printed).toBe('x,n\n1.2.0,1\n1.9.0,2\n1.10.0,3\n');
  });
});

refusesCommand('a bare IP address gets a hint', "kagg count -w 'x = 10.0.0.1'", column('10.0.0.1'), "'10.0.0.1'");
