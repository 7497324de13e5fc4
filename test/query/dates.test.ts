import fc from 'fast-check';
import { expect, test } from 'vitest';
import { prints, refusesCommand, refusesData } from '../support/command.js';
import { holds, listOf } from '../support/generators.js';
import { evaluate } from '../support/library.js';

test.each([
  ['year(t)', '2021'],
  ['quarter(t)', '2021-Q1'],
  ['month(t)', '2021-01'],
  ['week(t)', '2020-W53'],
  ['day(t)', '2021-01-03'],
  ['hour(t)', '2021-01-03T07'],
  ['minute(t)', '2021-01-03T07:08'],
  ['weekday(t)', 'Sun'],
  ['hour_of_day(t)', '7'],
  ['month_of_year(t)', '1'],
  ['minute(bin(t, "5m"))', '2021-01-03T07:05'],
])('%s of the first Sunday morning of 2021 is %s', async (expression, label) => {
  expect(await evaluate(expression, 't\n2021-01-03T07:08:09')).toEqual([label]);
});

test.each([
  '2023-04-25',
  '2023/04/25',
  '25 Apr 2023',
  'Apr 25 2023',
  'Apr 25, 2023',
  '25.04.2023',
  '25/4/2023',
  '4/25/2023',
])('reads %s with and without a time', async (date) => {
  expect(await evaluate('minute(t)', `t\n"${date}"\n"${date} 18:30"`)).toEqual([
    '2023-04-25T00:00',
    '2023-04-25T18:30',
  ]);
});

test.each([
  ['minute(epoch(t))', 't\n86460\n-1', {}, ['1970-01-02T00:01', '1969-12-31T23:59']],
  ['day(epoch_ms(t))', 't\n1700000000000', { tz: 'Asia/Tokyo' }, ['2023-11-15']],
  ['day(date(t, "%d|%m|%y"))', 't\n05|06|21', {}, ['2021-06-05']],
  ['days(a, b)', 'a,b\n2024-02-28,2024-03-01\n2023-03-01,2023-02-28', {}, ['2', '-1']],
  ['seconds(a, b)', 'a,b\n2024-01-01T12:00:00+01:00,2024-01-01T12:00:00.5Z', {}, ['3600.5']],
  ['month(t)', 't\n03/04/2020', { dates: 'dmy' }, ['2020-04']],
  ['month(t)', 't\n03/04/2020', { dates: 'mdy' }, ['2020-03']],
  ['month(t)', 't\n03/04/2020\n03/30/2020', {}, ['2020-03', '2020-03']],
  [
    'minute(t)',
    't\n2022-03-27T00:59:00Z\n2022-03-27T01:00:00Z',
    { tz: 'Europe/Paris' },
    ['2022-03-27T01:59', '2022-03-27T03:00'],
  ],
])('%s of %j with %j is %j', async (expression, csv, options, expected) => {
  expect(await evaluate(expression, csv, options)).toEqual(expected);
});

prints(
  'ranks and compares day-first dates as dates, and prints ISO',
  `kagg 'min(d), max(d), count(where d < "2020-02-01") as early'`,
  'd\n01/06/2020\n30/12/2019\n15/01/2020\n',
  'min_d,max_d,early\n2019-12-30,2020-06-01,2\n',
);
prints(
  'takes a date with no time as the whole day',
  `kagg 'count(where t = "2020-05-05") as same, count(where t <= "2020-05-05") as upto, count(where t > "2020-05-05") as later'`,
  't\n2020-05-04 10:00\n2020-05-05 23:59\n2020-05-06 00:00\n',
  'same,upto,later\n1,2,1\n',
);
prints(
  'compares timestamps as instants',
  `kagg 'argmax(id, t) as latest'`,
  'id,t\na,2020-01-01T12:00:00+09:00\nb,2020-01-01T05:00:00Z\n',
  'latest\nb\n',
);
prints(
  "labels by the written clock, whatever the machine's zone",
  `TZ=Pacific/Auckland LC_ALL=C kagg count -k 'day(t) as d'`,
  't\n2020-12-31T22:00:00-08:00\n',
  'd,count\n2020-12-31,1\n',
);
prints(
  'converts labels with --tz',
  `kagg count -k 'day(t) as d' --tz UTC`,
  't\n2020-12-31T22:00:00-08:00\n',
  'd,count\n2021-01-01,1\n',
);
refusesData('refuses dates that read two ways', `kagg count -k 'day(d)'`, 'd\n05/06/2020\n07/08/2020\n', '--dates');
refusesData(
  'refuses a day that the calendar lacks',
  `kagg count -k 'day(d)'`,
  'd\n2023-02-28\n2023-02-29\n',
  'stdin:3',
  '2023-02-29',
);
refusesCommand(
  'refuses an unknown zone',
  `kagg count -k 'day(d)' --tz Mars/Olympus`,
  'd\n2020-01-01\n',
  'Mars/Olympus',
);

test('agrees with Date on the calendar of any year', () =>
  holds(
    5,
    listOf(
      fc.noBias(fc.date({ min: new Date('0001-01-02'), max: new Date('9999-12-30'), noInvalidDate: true })),
      100,
      300,
    ),
    async (dates) => {
      const csv = `t,ms\n${dates.map((date) => `${date.toISOString()},${date.getTime()}`).join('\n')}`;
      const minutes = dates.map((date) => date.toISOString().slice(0, 16));
      expect(await evaluate('minute(t)', csv)).toEqual(minutes);
      expect(await evaluate('minute(epoch_ms(ms))', csv)).toEqual(minutes);
      expect(await evaluate('weekday(t)', csv)).toEqual(dates.map((date) => date.toUTCString().slice(0, 3)));
    },
  ));

const WEEK = 'd\n2024-03-01\n2024-03-02\n2024-03-04\n';
for (const [condition, example] of [
  ['month(d) = "03"', '2024-03'],
  ['month(d) > 2', '2024-03'],
  ['quarter(d) in ("Q1", "Q2")', '2024-Q1'],
  ['"Friday" = weekday(d)', 'Mon'],
]) {
  refusesCommand(`refuses ${condition}, which no label fits`, `kagg count -w '${condition}'`, WEEK, example);
}
for (const [condition, count] of [
  ['year(d) = 2024 and week(d) = "2024-W09"', 2],
  ['month(d) >= "2024" and day(d) > "2024-03-01"', 2],
  ['weekday(d) between "Mon" and "Fri"', 2],
]) {
  prints(`compares labels in ${condition}`, `kagg count -w '${condition}'`, WEEK, `count\n${count}\n`);
}

prints(
  'reads a time that is an hour alone',
  `kagg min,max -v 'date(t) as t'`,
  't\n2024-03-01T13\n"Mar 1, 2024 9 AM"\n',
  'min_t,max_t\n2024-03-01T09:00:00,2024-03-01T13:00:00\n',
);
