import fc from 'fast-check';
import { expect, test } from 'vitest';
import { output, prints, refusesCommand, refusesData } from '../support/command.js';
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
  ['bin(t, "1h30m")', '2021-01-03T06:00'],
  ['bin(t, "1 week")', '2020-12-28'],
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
  ['date(t, "%-d.%-m.%Y %R%:z")', 't\n5.6.2021 09:30+02:00', {}, ['2021-06-05T09:30:00+02:00']],
  ['day(epoch_ms(t))', 't\n1700000000000', { tz: 'Asia/Tokyo' }, ['2023-11-15']],
  ['day(date(t, "%d|%m|%y"))', 't\n05|06|21', {}, ['2021-06-05']],
  ['date(epoch_us(t))', 't\n1700000000123456', {}, ['2023-11-14T22:13:20.123456Z']],
  [
    'text(epoch_ns(t))',
    't\n1700000000123456789\n-1700000000000000001',
    {},
    ['2023-11-14T22:13:20.123456789Z', '1916-02-18T01:46:39.999999999Z'],
  ],
  ['months(a, b)', 'a,b\n2023-11-30,2024-02-01\n2024-03,2024-02\n2024-01-01,', {}, ['3', '-1', '']],
  ['day(t)', 't\n01.02.68\n01.02.69', { dates: 'dmy' }, ['2068-02-01', '1969-02-01']],
  ['day(t)', 't\n24/02/03\n31/12/2023', { dates: 'ymd' }, ['2024-02-03', '2023-12-31']],
  ['day(t)', 't\n1/2/24\n1/15/24', {}, ['2024-01-02', '2024-01-15']],
  ['quarter(t)', 't\n2019-11\n2024-Q1\n2024-W14\n2024-03-01T13', {}, ['2019-Q4', '2024-Q1', '2024-Q2', '2024-Q1']],
  ['year(t)', 't\n2020-W53\n2020-W01', {}, ['2020', '2020']],
  ['date(t)', 't\n2019-11\n2024-Q1\n2024-W09', {}, ['2019-11', '2024-Q1', '2024-W09']],
  ['if(t = "2024-02-29", 1, 0)', 't\n2024-02\n2024-03\n2024-Q1\n2024-W09\n2024-W08', {}, ['1', '0', '1', '1', '0']],
  ['minute(t)', 't\n2024-01-01T00:00Z', { tz: '+05:30' }, ['2024-01-01T05:30']],
  ['minute(t)', 't\n2024-01-01T00:00Z', { tz: 'UTC-8' }, ['2023-12-31T16:00']],
  [
    'hour(t)',
    't\n2024-11-03T05:59:59Z\n2024-11-03T06:00Z\n2024-11-03T06:59:59Z\n2024-11-03T07:00Z',
    { tz: 'America/New_York' },
    ['2024-11-03T01', '2024-11-03T01-05:00', '2024-11-03T01-05:00', '2024-11-03T02'],
  ],
  ['days(a, b)', 'a,b\n2024-02-28,2024-03-01\n2023-03-01,2023-02-28', {}, ['2', '-1']],
  ['seconds(a, b)', 'a,b\n2024-03-01,2024-03-01T10:00\n2024-03-01T23:00,2024-03-02', {}, ['36000', '3600']],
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

test.each([
  ['23-Jan-15', '2015-01-23'],
  ['2016-12-31T23:59:60Z', '2016-12-31T23:59:59Z'],
  ['2024-02-29T24:00:00', '2024-03-01T00:00:00'],
  ['17/May/2015:10:05:03 +0000', '2015-05-17T10:05:03Z'],
  ['[17/May/2015:10:05:03 -0700]', '2015-05-17T10:05:03-07:00'],
  ['Thu Apr 7 15:13:13 2005 -0700', '2005-04-07T15:13:13-07:00'],
  ['Thu Apr  7 15:13:13 UTC 2005', '2005-04-07T15:13:13Z'],
  ['Thu, 07 Apr 2005 22:13:13 +0200 (CEST)', '2005-04-07T22:13:13+02:00'],
  ['Thu, 7 Apr 2005 22:13:13 EDT', '2005-04-07T22:13:13-04:00'],
  ['2009-11-10 23:00:00.25 +0100 CET m=+0.000000001', '2009-11-10T23:00:00.250+01:00'],
  ['Fri Mar 01 2024 10:00:00 GMT+0100 (Central European Time)', '2024-03-01T10:00:00+01:00'],
])('reads %s as %s', async (cell, iso) => {
  expect(await evaluate('date(t)', `t\n"${cell}"`)).toEqual([iso]);
});

test.each([
  ['day(t)', '2019-11', 'the label of a month'],
  ['week(t)', '2019-11', 'the label of a month'],
  ['month(t)', '2024-Q1', 'the label of a quarter'],
  ['weekday(t)', '2024-W09', 'the label of a week'],
  ['minute(t)', '2024-03-01T13', '"2024-03-01T13" is the label of an hour'],
  ['days(t, "2024-01-01")', '2024-03', 'the label of a month'],
  ['year(t)', '2021-W53', 'not a date'],
  ['day(t)', '13.03.24', 'day or year may come first'],
  ['day(t)', '2024-01-01T24:00:01', 'not a date'],
  ['day(t)', '2024-01-01T12:30:60Z', 'not a date'],
  ['day(t)', 'Thu Apr 7 15:13:13 CST 2005', 'not a date'],
])('refuses %s of %s', async (expression, cell, reason) => {
  await expect(evaluate(expression, `t\n${cell}`)).rejects.toThrow(reason);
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

refusesCommand(
  'refuses an abbreviation for a zone',
  `kagg count -k 'day(d)' --tz IST`,
  'd\n2020-01-01\n',
  'Europe/London',
);

const TWO_OFFSETS = 'site,t\na,2024-03-01T12:01:00Z\nb,2024-03-01T07:02:00-05:00\na,2024-03-01T12:59:00+00:00\n';
refusesData(
  'refuses hours over several offsets',
  `kagg count -k 'hour(t)' --skip-bad`,
  TWO_OFFSETS,
  'stdin:3',
  '-05:00',
  '--tz',
);
refusesData(
  'refuses them across saved states too',
  `for s in a b; do kagg count -k 'minute(t)' $s.csv --save-state $s.state; done; kagg merge a.state b.state`,
  { 'a.csv': 't\n2024-03-01T12:01Z\n', 'b.csv': 't\n2024-03-01T12:01+01:00\n' },
  '--tz',
);
prints(
  'labels hours once --tz or --where leaves one offset',
  `kagg count -k 'hour(t) as h' --tz UTC in.csv; kagg count -k 'hour(t) as h' -w 'site = "a"' in.csv`,
  { 'in.csv': TWO_OFFSETS },
  'h,count\n2024-03-01T12,3\nh,count\n2024-03-01T12,2\n',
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

refusesCommand(
  "refuses a constant that is no date in its column's order",
  `kagg count -w "d = '13/01/2024'"`,
  'd\n01/15/2024\n',
  'mdy order',
);

prints(
  'reads an offset of one digit after GMT, as Google Forms writes it',
  `kagg count -k 'minute(t) as at' --tz UTC`,
  't\n2024/03/01 1:05:09 PM GMT+1\n2024/03/01 1:05:09 PM GMT+5:30\n',
  'at,count\n2024-03-01T12:05,1\n2024-03-01T07:35,1\n',
);
refusesData(
  'names the format for a stamp of an hour',
  `kagg count -k 'day(h)'`,
  'h,n\n2024030112,1\n',
  "date(h, '%Y%m%d%H')",
);

for (const date of ['01/31/2024', '2024/01/31', '2024-02'])
  refusesCommand(
    `${date} is no arithmetic beside dates that pass for numbers`,
    `kagg count -w 'd >= ${date}'`,
    'd\n20240130\n20240202\n',
    'is arithmetic here',
  );

const repeatedHour = 't,v\n2024-11-03T05:45:00Z,1\n2024-11-03T06:15:00Z,2\n';
for (const [condition, sum] of [
  ['hour(t) = "2024-11-03T01-05:00"', 2],
  ['hour(t) = "2024-11-03T01-04:00"', 1],
  ['hour(t) in ("2024-11-03T01-05:00", "2024-11-03T09")', 2],
  ['minute(t) >= "2024-11-03T01:15-05:00"', 2],
])
  prints(
    `${condition} tells the two passes of an hour apart`,
    `kagg 'sum(v) as s' -w '${condition}' --tz America/New_York`,
    repeatedHour,
    `s\n${sum}\n`,
  );
prints(
  'the extremes of labels go by time in a repeated hour',
  `kagg 'min(minute(t)) as a, max(bin(t, "30m")) as b' --tz America/New_York`,
  repeatedHour,
  'a,b\n2024-11-03T01:45,2024-11-03T01:00-05:00\n',
);
prints(
  'rows rank by a label',
  `kagg 'argmax(v, month(d)) as a, argmin(v, year(d)) as b'`,
  'd,v\n2021-01-11,4\n2020-12-28,1\n',
  'a,b\n4,1\n',
);

prints(
  'labels stay instants when they rank rows or are picked',
  `kagg 'argmax(v, hour(t)) as a, seconds(min(minute(t)), max(minute(t))) as b' --tz America/New_York`,
  repeatedHour,
  'a,b\n2,1800\n',
);

prints(
  'the date of a label prints as the label is',
  `kagg count -k 'date(hour(t)) as d' --tz Europe/Paris`,
  't\n2024-07-01T12:10:00Z\n',
  'd,count\n2024-07-01T14:00:00,1\n',
);

prints(
  'epoch reads the last second of 9999',
  "kagg count -k 'epoch(s)' --no-output-header",
  's\n253402300799\n',
  '9999-12-31T23:59:59Z,1\n',
);

for (const [early, late] of [
  ['20DEC2023', '01FEB2024:13:15:00'],
  ['2023年12月20日', '2024年2月1日 13:15'],
  ['20-DEC-23 10.30.00.000000 AM', '01-FEB-24 01.15.00.000000 PM'],
])
  prints(
    `reads ${late}`,
    `kagg count -k 'hour(d) as h' -w "d > '${early}'"`,
    `d,v\n${late},1\n${early},2\n`,
    'h,count\n2024-02-01T13,1\n',
  );

for (const files of [
  { 'a.csv': 'd,e\n05.04.2019,06/20/2020\n' },
  { 'a.csv': 'd\n02.12.2023\n', 'b.csv': 'd\n04/19/2020\n' },
])
  refusesData(
    `lends dates with points no month-first order in ${Object.keys(files)}`,
    'kagg min -v d *.csv',
    files,
    'two ways',
  );

for (const [early, late, next] of [
  ['2019-02', '2019-11', '2020-01'],
  ['2019-Q1', '2019-Q4', '2020-Q1'],
  ['2019-W09', '2019-W44', '2020-W02'],
]) {
  const input = `p,v\n${late},1\n${next},2\n${early},4\n`;
  prints(
    `${late}, read back, is within its year`,
    `kagg "sum(v where p <= '2019'), sum(v where p > '2019')" --no-output-header`,
    input,
    '5,2\n',
  );
  prints(`labels such as ${late} have extremes`, 'kagg min,max -v p', input, `min_p,max_p\n${early},${next}\n`);
}
prints(
  'a season is no month of its first year',
  `kagg count -w "p <= '2019'"`,
  'p,v\n2019-20,1\n2018-19,1\n',
  'count\n1\n',
);

const ONE_DAY = 'a,b,d\n2024-03-01 09:00,2024-03-01 17:00,2024-03-01\n2024-03-01 17:00,2024-03-02 17:00,2024-03-01\n';
for (const query of ["'count_distinct(date(a))'", "count -w 'date(a) = date(b)' --skip-bad"])
  refusesData(`the time of day is not taken for another day by ${query}`, `kagg ${query}`, ONE_DAY, 'day(a) drops it');
prints(
  'date(x) serves where the time of day does not count, or is asked for',
  `kagg 'count_distinct(date(d)), count(where date(a) = date(d)), count_distinct(text(date(a)))' --no-output-header`,
  ONE_DAY,
  '1,2,2\n',
);
refusesData('a clock time has no date', "kagg count -k 'hour_of_day(t)'", 't\n09:30:00\n', "concat('2024-01-01 ', t)");
prints(
  'a constant with a time means that time',
  `kagg count -w "date(a) = date('2024-03-01 17:00')"`,
  ONE_DAY,
  'count\n1\n',
);

test.each([
  ['%m%d%Y', '1122024', '2024-01-12'],
  ['%m%d%Y', '11122024', '2024-11-12'],
  ['%F %H%M', '2024-01-01 130', '2024-01-01T01:30:00'],
])('only the first of the fields in %s may lack its zero: %s', (format, cell, date) => {
  expect(output(`kagg "max(date(d, '${format}'))" --no-output-header in.csv`, { 'in.csv': `d\n${cell}\n` })).toBe(
    `${date}\n`,
  );
});
refusesData('a later field is not short', `kagg "max(date(d, '%Y%m%d'))"`, 'd\n2024112\n', 'not a date of the form');

prints(
  'the time between local times counts a change of the clocks',
  "kagg 'collect(seconds(a, b)), max(days(a, b))' --tz America/New_York --to tsv --no-output-header",
  'a,b\n2024-03-10 01:59,2024-03-10T07:01Z\n2024-03-10 01:59,2024-03-10 03:01\n2024-11-03 00:00,2024-11-03 11:00\n',
  '[120,120,43200]\t0.5\n',
);
