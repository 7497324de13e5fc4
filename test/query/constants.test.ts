// Constants that people write as their cells are written, or as they speak.
import { expect, test } from 'vitest';
import { prints, refusesCommand, refusesData } from '../support/command.js';
import { outcomeOf } from '../support/library.js';

const TIMES = 't,n\n9:00,1\n09:00,2\n09:00:00,4\n9:00 AM,8\n9:00 PM,16\n9:00:00,32\nDNF,64\n';
const DATED = 'd,t,n\n2024-03-01T23:30,23:30,1\n2024-03-04T07:00,7:00,2\n2024-03-05T12:00,12:00,4\n';
const sumWhere = (text, where) => outcomeOf(text, { aggregates: 'sum(n)', where: [where] });

test.each([
  ["t = '09:00'", '15'],
  ["t != '09:00'", '112'],
  ["t in ('21:00', 'DNF')", '80'],
  ["t = '9:00:00'", '36'],
  ["text(t) = '09:00'", '2'],
])('a clock time is found however it is written: %s', async (where, sum) => {
  expect(await sumWhere(TIMES, where)).toBe(sum);
});

test.each([
  "t between '23:00' and '07:00'",
  "t between '11 PM' and '7 AM'",
  'hour_of_day(d) between 23 and 7',
  "weekday(d) between 'Fri' and 'Mon'",
])('a range that wraps round is refused, with a hint that works: %s', async (where) => {
  const [, hinted] = /ends before it starts.* is written (.*)/s.exec(await sumWhere(DATED, where));
  expect(await sumWhere(DATED, hinted)).toBe('3');
});

test('any other range that ends before it starts holds for no row', async () => {
  expect(await sumWhere(DATED, 'n between 4 and 1')).toBe('0');
  expect(await sumWhere(DATED, "text(t) between '23:00' and '07:00'")).toBe('0');
});

test.each(["t not ~ 'M'", "t !~ 'M'"])('%s holds where the regex does not match', async (where) => {
  expect(await sumWhere(TIMES, where)).toBe('103');
});

test('a comma is taken for thousands where the others have a space after them', async () => {
  expect(await outcomeOf(DATED, { aggregates: 'sum(least(n, 2,500))' })).toMatch('no thousands marks');
  expect(await outcomeOf(DATED, { aggregates: 'sum(least(n,2,500))' })).toBe('5');
});

test('a year of two digits is refused', async () => {
  expect(await sumWhere(DATED, 'year(d) = 24')).toMatch('a year has four digits');
});

test('amounts as a column with decimal commas writes them are refused', async () => {
  const text = 'k;n\na;1.200,00\nb;20,00\n';
  expect(await sumWhere(text, 'n > 1.000')).toMatch('as 1000 or 1');
  expect(await sumWhere(text, 'n > 1.125')).toBe('1220');
  expect(await outcomeOf(text, { aggregates: 'sum(round(n*0,19))' })).toMatch('0,19 is written 0.19');
  expect(await outcomeOf(text, { aggregates: 'sum(if(n>50,n*1,0))' })).toBe('1200');
  expect(await outcomeOf(text, { aggregates: 'sum(round(n*10,1))' })).toBe('12200');
});

test('a bare year is refused beside the column of another year', async () => {
  const text = 'k,2021,2022\na,1,5\n';
  expect(await outcomeOf(text, { aggregates: 'sum(`2022` - 2021)' })).toMatch('backticks: `2021`');
  expect(await outcomeOf(text, { aggregates: 'sum(`2022` - 2000)' })).toBe('-1995');
});

test("the hint for a zone's abbreviation keeps every row", async () => {
  const text = 'd,n\n"Mar 1, 2024 12:05:11 AM PST",1\n"Mar 31, 2024 11:05:11 PM PDT",2\n';
  const byMonth = (date) => outcomeOf(text, { aggregates: 'sum(n)', key: [`month(${date})`] });
  const [hinted] = /regex_replace\(.*\)/.exec(await byMonth('d'));
  expect(await byMonth(hinted)).toBe('2024-03:3');
  expect(await byMonth("date(d, '%b %d, %Y %I:%M:%S %p PST')")).not.toMatch('--skip-bad');
});

test.each(['2024-03-01 14:00-15:30', '1 Mar 2024 14:00 - 15:30'])(
  '%s has no offset, and the hint gives its start',
  async (cell) => {
    const text = `d,n\n${cell},1\n`;
    const byHour = (date) =>
      outcomeOf(text, { aggregates: 'sum(n)', key: [`hour(${date})`], tz: 'UTC', skipBad: true });
    const [hinted] = /extract\(.*\)/.exec(await byHour('d'));
    expect(await byHour(hinted)).toMatch(/^2024-03-01T14.*:1$/);
  },
);

test('a day that does not exist is a bad row, and no span, where it has an offset', async () => {
  const text = 'd,n\n2024-02-30 10:00-05:00,1\n2024-02-03 10:00-05:00,2\n';
  expect(await outcomeOf(text, { aggregates: 'sum(n)', key: ['day(d)'], skipBad: true })).toBe('2024-02-03:2');
});

test('the hint for unlike units is a regex, whatever signs the unit has', async () => {
  const text = 'k,x\na,5\nb,250+\n';
  const [hinted] = /if\(.*\)/.exec(await outcomeOf(text, { aggregates: 'sum(number(x))' }));
  expect(await outcomeOf(text, { aggregates: `sum(${hinted.replace('FACTOR', '2')})` })).toBe('505');
});

for (const date of ['epoch(t)', "date(d, '%Y%m%d')"])
  prints(
    `--dates orders a constant beside ${date}`,
    `kagg count -w "${date} = '01/02/2024'" --dates dmy`,
    't,d\n1706745600,20240201\n1704153600,20240102\n1706745601,20240201\n',
    'count\n2\n',
  );
for (const text of ['today', 'Jan 31', '01-31'])
  refusesCommand(`${text} is no date`, `kagg count -w "d != '${text}'"`, 'd\n2024-01-31\n', 'is not a date');
refusesData('a quoted number may have thousands', `kagg count -w "v != '1,000'"`, 'k,v\na,1000\n', 'as a number');
refusesData('bits are no bytes', "kagg 'sum(number(v))'", 'v\n8 Mbps\n1 MBps\n', 'unlike units');
