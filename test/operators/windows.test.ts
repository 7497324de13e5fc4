import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { output, prints, refusesCommand, refusesData } from '../support/command.js';
import { compare, exact, nearest, over, total } from '../support/exact.js';
import { write } from '../support/folder.js';
import { engine, holds, listOf, NUMBERS } from '../support/generators.js';
import { rowsOf } from '../support/library.js';

const MONTHS = 'r,d,v\nn,2024-04-02,8\ns,2024-02-01,1\nn,2023-12-30,2\nn,2024-01-15,6\n';

prints(
  'runs along the calendar, afresh for each series, and then prints in that order',
  `kagg 'sum(v) as s, lag(s), lead(s, 3) as on, cumsum(s), moving_mean(s, 2) as mm' -k 'r, month(d) as m'`,
  MONTHS,
  'r,m,s,lag_s,on,cumsum_s,mm\nn,2023-12,2,,,2,2\nn,2024-01,6,2,8,8,4\nn,2024-04,8,,,16,8\ns,2024-02,1,,,1,1\n',
);
prints(
  'runs along a plain key by its kind, where there are no gaps',
  `kagg 'lag(first(who)) as before, cumsum(count()) as n' -k d --decimals 1`,
  'd,who\n01/31/2024,b\n12/31/2023,a\n02/20/2024,c\n',
  'd,before,n\n12/31/2023,,1\n01/31/2024,a,2\n02/20/2024,b,3\n',
);
prints(
  'ranks before --having, shares a rank on a tie, and leaves the order alone',
  `kagg 'rank(max(v)) as r' -k k --having 'r > 1 or r is missing'`,
  'k,v\na,5\nb,9\nc,\nd,1\ne,5.0\n',
  'k,r\na,2\nc,\nd,4\ne,2\n',
);
prints(
  'takes windows of shares and of other windows',
  `kagg 'cumsum(share(sum(v))) as c, lag(c) as l' -k k`,
  'k,v\n10,1\n9,3\n',
  'k,c,l\n9,0.75,\n10,1,0.75\n',
);
prints(
  'rounds a running total of shares once, so that it ends at 1',
  `kagg 'share(count(), g) as p, cumsum(p) as c' -k g,k --totals --having 'k != 1'`,
  'g,k\na,1\na,2\na,3\n',
  'g,k,p,c\na,2,0.3333333333333333,0.6666666666666666\na,3,0.3333333333333333,1\na,(total),1,\n(total),(total),1,\n',
);
prints(
  'adds up shares whose whole changes along the series',
  `kagg 'cumsum(share(sum(v), k)) as c' -k g,k`,
  'g,k,v\na,1,1\na,2,1\nb,1,3\nb,2,1\n',
  'g,k,c\na,1,0.25\na,2,0.75\nb,1,0.75\nb,2,1.25\n',
);
prints(
  'gives a total no window',
  `kagg 'sum(v) as s, cumsum(s) as c' -k 'r, year(d) as y' --totals`,
  MONTHS,
  'r,y,s,c\nn,2023,2,2\nn,2024,14,16\nn,(total),16,\ns,2024,1,1\ns,(total),1,\n(total),(total),17,\n',
);
prints(
  'still runs down the periods when --pivot adds a key',
  `kagg 'cumsum(sum(v))' -k 'year(d) as y' --pivot r`,
  MONTHS,
  'y,n,s\n2023,2,\n2024,16,1\n',
);
refusesCommand('refuses a window with no key', `kagg 'lag(sum(v))'`, MONTHS, 'no key to run along');
refusesCommand('refuses a step that is no whole number', `kagg 'lag(sum(v), 0.5)' -k r`, MONTHS, 'number of steps');
refusesCommand('shows how a bare window is written', 'kagg cumsum -k r -v v', MONTHS, 'cumsum(sum(value))');

prints(
  'fills every series between the first and last period of all',
  `kagg 'count() as n, sum(v) as s, max(v) as hi' -k 'r, quarter(d) as q' --fill`,
  MONTHS,
  'r,q,n,s,hi\nn,2023-Q4,1,2,2\nn,2024-Q1,1,6,6\nn,2024-Q2,1,8,8\ns,2023-Q4,0,0,\ns,2024-Q1,1,1,1\ns,2024-Q2,0,0,\n',
);
prints(
  'fills bins with keys of the same type, and puts a missing one last',
  `kagg 'count()' -k 'bin(x, 0.5) as b' --fill`,
  '{"x":null}\n{"x":0.7}\n{"x":-0.2}\n',
  '{"b":-0.5,"count":1}\n{"b":0,"count":0}\n{"b":0.5,"count":1}\n{"b":null,"count":1}\n',
);
refusesCommand('refuses to fill a key that is no period or bin', 'kagg count -k r --fill', MONTHS, 'period or a bin');
refusesData('refuses to add over ten million rows', `kagg count -k 'bin(x, 1)' --fill`, 'x\n0\n1e8\n', '10,000,000');

test('fills and runs windows when states are merged', () => {
  const query = `'sum(v) as s, cumsum(s)' -k 'r, month(d)'`;
  const merged = output(`kagg ${query} --save-state s in.csv && kagg merge s --fill`, { 'in.csv': MONTHS });
  expect(merged).toBe(output(`kagg ${query} --fill in.csv`, {}));
});

const value = fc.oneof(NUMBERS.whole, NUMBERS.short, NUMBERS.doubles, NUMBERS.edges, fc.constant(''));
const table = listOf(
  fc.record({ series: fc.constantFrom('a', 'b', 'c'), step: fc.integer({ min: -4, max: 9 }), value }),
  1,
  40,
);

/** For each series in order of appearance, its groups by step. A group's `max` is undefined if it has no value. */
function seriesOf(rows, fills) {
  const steps = [...new Set(rows.map(({ step }) => step))].sort((a, b) => a - b);
  const all = Array.from({ length: steps.at(-1) - steps[0] + 1 }, (_, index) => steps[0] + index);
  return [...new Set(rows.map(({ series }) => series))].map((series) =>
    all.flatMap((step) => {
      const own = rows.filter((row) => row.series === series && row.step === step);
      const values = own.flatMap(({ value }) => (value === '' ? [] : [exact(value)]));
      return fills || own.length > 0 ? [{ series, step, max: values.sort(compare).at(-1) }] : [];
    }),
  );
}

function windowsOf(groups, size) {
  const within = (from, to) =>
    groups.filter(({ step, max }) => max && step >= from && step <= to).map(({ max }) => max);
  return groups.map(({ series, step, max }) => {
    const recent = within(step - size + 1, step);
    return {
      series,
      step,
      lag: within(step - size, step - size)[0],
      lead: within(step + 1, step + 1)[0],
      cumsum: total(within(-Infinity, step)),
      mean: recent.length > 0 ? nearest(over(total(recent), [BigInt(recent.length), 1n])) : null,
      rank: max ? 1 + within(-Infinity, Infinity).filter((other) => compare(other, max) > 0).length : null,
    };
  });
}

test('windows and --fill equal a plain search of the groups', () =>
  holds(60, table, fc.integer({ min: 1, max: 4 }), fc.boolean(), engine, async (rows, size, fill, options) => {
    const files = write('in.csv', `series,x,v\n${rows.map((row) => `${Object.values(row)}\n`).join('')}`);
    const aggregates = `max(v) as m, lag(m, ${size}) as lag, lead(m) as lead, cumsum(m) as cumsum,
      moving_mean(m, ${size}) as mean, rank(m) as rank`;
    const found = await rowsOf({
      aggregates,
      key: 'series, bin(x, 1) as step',
      decimal: 'point',
      fill,
      files,
      ...options,
    });
    const expected = seriesOf(rows, fill).flatMap((groups) => windowsOf(groups, size));

    const plain = ({ series, step, mean, rank }) => [series, step, mean === null ? null : Number(mean), rank];
    expect(found.map(plain)).toEqual(expected.map(plain));
    for (const name of ['lag', 'lead', 'cumsum']) {
      const isRight = (row, index) =>
        expected[index][name] ? compare(exact(row[name]), expected[index][name]) === 0 : row[name] === null;
      expect(found.every(isRight), name).toBe(true);
    }
  }));

prints(
  'keeps the order of a window when --fill runs along an earlier key',
  `kagg 'sum(v) as n, cumsum(n)' -k 'day(t) as d, hour_of_day(t) as h' --fill`,
  't,v\n2024-01-03T11:00,1\n2024-01-01T11:00,2\n2024-01-01T08:00,4\n',
  `d,h,n,cumsum_n
2024-01-01,8,4,4
2024-01-01,11,2,6
2024-01-02,8,0,0
2024-01-02,11,0,0
2024-01-03,8,0,0
2024-01-03,11,1,1
`,
);

prints(
  "passes over a lookup's column after the key that it is matched on",
  `kagg 'sum(qty) as n, rank(n)' -k sku,name --lookup names.csv --on sku in.csv`,
  { 'in.csv': 'sku,qty\nA,5\nB,9\n', 'names.csv': 'sku,name\nA,Tea\nB,Coffee\n' },
  'sku,name,n,rank_n\nA,Tea,5,2\nB,Coffee,9,1\n',
);

describe('passes over a looked-up key', () => {
  const files = {
    'in.csv': 'date,region,sku,v\n2024-01-05,n,A,1\n2024-01-09,s,a,2\n2024-02-01,n,B,4\n2024-04-01,n,B,8\n',
    'targets.csv': 'month,target\n2024-01,10\n2024-02,20\n2024-03,30\n2024-04,40\n',
    'goals.csv': 'month,region,goal\n2024-01,n,10\n2024-01,s,11\n2024-02,n,20\n2024-04,n,40\n',
    'names.csv': 'sku,name\na,Tea\nb,Coffee\n',
  };
  const running = (rest) => `kagg 'sum(v) as s, cumsum(s) as c' --no-output-header in.csv ${rest}`;
  const targets = `--lookup targets.csv --on 'month(date)=month'`;
  const byMonth = '2024-01,10,3,3\n2024-02,20,4,7\n2024-04,40,8,15\n';

  prints('that is matched on a period', running(`-k 'month(date),target' ${targets}`), files, byMonth);
  prints("after the table's own key", running(`-k month,target ${targets}`), files, byMonth);
  prints(
    'that is matched on a function',
    running(`-k 'lower(sku),name' --lookup names.csv --on 'lower(sku)=sku'`),
    files,
    'a,Tea,3,3\nb,Coffee,12,15\n',
  );
  prints(
    'that is matched on two keys',
    running(`-k 'region,month(date),goal' --lookup goals.csv --on 'month(date)=month,region'`),
    files,
    'n,2024-01,10,1,1\nn,2024-02,20,4,5\nn,2024-04,40,8,13\ns,2024-01,11,2,2\n',
  );
  prints(
    'which is missing in a filled row',
    running(`-k 'month(date),target' ${targets} --fill`),
    files,
    '2024-01,10,3,3\n2024-02,20,4,7\n2024-03,,0,7\n2024-04,40,8,15\n',
  );
});
