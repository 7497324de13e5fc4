import { describe } from 'vitest';
import { prints, refusesCommand } from '../support/command.js';

const SALES = 'r,d,v\nn,2024-02-10,1\ns,2023-12-30,2\nn,2024-01-15,4\n';

describe('windows', () => {
  prints(
    'step from season to season',
    `kagg 'sum(v) as s, lag(s)' -k m`,
    'm,v\n2008-09,4\n2009-10,1\n',
    'm,s,lag_s\n2008-09,4,\n2009-10,1,4\n',
  );
  prints(
    'leave --fill a lone label like a season',
    'kagg count -k m --fill',
    'm,v\n2011-12,4\n',
    'm,count\n2011-12,1\n',
  );
  prints(
    'take a label like a season for a month among months',
    `kagg 'sum(v) as s, lag(s)' -k m`,
    'm,v\n2008-09,4\n2008-11,1\n',
    'm,s,lag_s\n2008-09,4,\n2008-11,1,\n',
  );
  prints(
    'step by the calendar over a column of labels',
    `kagg 'sum(v) as s, lag(s)' -k m`,
    'm,v\n2024-04,4\n2024-01,1\n2024-03,2\n',
    'm,s,lag_s\n2024-01,1,\n2024-03,2,\n2024-04,4,2\n',
  );
  const running = `kagg 'cumsum(sum(v)) as c' -k m`;
  prints('run from January', running, 'm,v\nApr,4\nJan,1\nFeb,2\n', 'm,c\nJan,1\nFeb,3\nApr,7\n');
  prints('run across years', running, 'm,v\n01/2024,2\nDec 2023,1\n', 'm,c\nDec 2023,1\n01/2024,3\n');
  prints('take other words by code point', running, 'm,v\nMay,1\nAda,2\n', 'm,c\nAda,2\nMay,3\n');
  prints(
    'run along unpivoted columns in their order',
    `kagg 'cumsum(sum) as c' -v 2: --unpivot w`,
    'k,w9,w10,end\na,1,2,4\n',
    'w,c\nw9,1\nw10,3\nend,7\n',
  );
  prints(
    "keep a pivot's rows in order where the first series starts late",
    `kagg 'cumsum(sum(v))' -k 'month(d) as m' --pivot r`,
    SALES,
    'm,n,s\n2023-12,,2\n2024-01,4,\n2024-02,5,\n',
  );
  prints(
    'and its columns',
    `kagg 'cumsum(sum(v))' -k r --pivot 'month(d)'`,
    SALES,
    'r,2023-12,2024-01,2024-02\nn,,4,5\ns,2,,\n',
  );
});

describe('--fill', () => {
  const GAP = 'r,d\nn,2023-11-30\ns,2024-01-02\n';
  prints(
    'puts each month in its own year alone',
    `kagg count -k 'month(d) as m, year(d) as y' --fill`,
    GAP,
    'm,y,count\n2023-11,2023,1\n2023-12,2023,0\n2024-01,2024,1\n',
  );
  prints(
    'keeps both parts of a week that is in two years',
    `kagg count -k 'year(d) as y, week(d) as w' --fill`,
    'd\n2024-12-31\n2025-01-01\n2025-01-14\n',
    'y,w,count\n2024,2025-W01,1\n2025,2025-W01,1\n2025,2025-W02,0\n2025,2025-W03,1\n',
  );
  prints(
    'goes by a leading period first',
    `kagg count -k 'year(d) as y, r' --fill`,
    GAP,
    'y,r,count\n2023,n,1\n2023,s,0\n2024,n,0\n2024,s,1\n',
  );
  prints(
    'gives an added period its total',
    `kagg count -k r --pivot 'month(d)' --fill --totals`,
    GAP,
    'r,2023-11,2023-12,2024-01,(total)\nn,1,0,0,1\ns,0,0,1,1\n(total),1,0,1,2\n',
  );
  const QUARTERS = 'q,v\n2024-Q1,1\n2024-Q3,2\n';
  prints('fills a column of labels', 'kagg count -k q --fill', QUARTERS, 'q,count\n2024-Q1,1\n2024-Q2,0\n2024-Q3,1\n');
  prints('has nothing to fill with no rows', `kagg count -k q --fill -w 'v > 2'`, QUARTERS, 'q,count\n');
  refusesCommand('refuses other text', 'kagg count -k r --fill', GAP, 'a period or a bin');
});

describe('labels of the hour that repeats, read back', () => {
  const HOURS = 'h,v\n2024-11-03T02,4\n2024-11-03T01-05:00,3\n2024-11-03T00,1\n2024-11-03T01,2\n';
  prints(
    'are in order for a window',
    `kagg 'cumsum(sum(v)) as c' -k h`,
    HOURS,
    'h,c\n2024-11-03T00,1\n2024-11-03T01,3\n2024-11-03T01-05:00,6\n2024-11-03T02,10\n',
  );
  prints(
    'sort by their clock, east of Greenwich too',
    'kagg count -k m --sort -m',
    'm\n2024-10-27T02:10+01:00\n2024-10-27T02:50\n2024-10-27T03:00\n2024-10-27T01:30\n',
    'm,count\n2024-10-27T03:00,1\n2024-10-27T02:10+01:00,1\n2024-10-27T02:50,1\n2024-10-27T01:30,1\n',
  );
  prints(
    'go as instants where all have an offset',
    'kagg count -k h --sort h',
    'h\n2024-03-01T10-05:00\n2024-03-01T13Z\n',
    'h,count\n2024-03-01T13Z,1\n2024-03-01T10-05:00,1\n',
  );
});

for (const [keys, rows] of [
  ['year(week(d)),week(d)', '2020,2020-W53,1\n2021,2021-W01,0\n2021,2021-W02,1\n'],
  ['week(d),year(week(d))', '2020-W53,2020,1\n2021-W01,2021,0\n2021-W02,2021,1\n'],
  ['bin(v, 2) > 2,bin(v, 2)', 'false,0,1\nfalse,2,0\ntrue,4,1\n'],
])
  prints(
    `--fill works out one of ${keys} from the other`,
    `kagg count -k '${keys}' --fill --no-output-header`,
    'd,v\n2020-12-28,1\n2021-01-11,4\n',
    rows,
  );

describe('a month that takes two keys', () => {
  const query = (keys) => `kagg count -k '${keys}' --fill --no-output-header`;
  const input = 'd\n2024-12-01\n2025-02-01\n';
  refusesCommand('is not filled by its years', query('year(d), month_of_year(d)'), input, 'add the key month(d)');
  prints(
    'is filled beside the key that the hint adds',
    query('year(d), month_of_year(d), month(d)'),
    input,
    '2024,12,2024-12,1\n2025,1,2025-01,0\n2025,2,2025-02,1\n',
  );
});

describe('a place in a day, a week or a year', () => {
  const input = 'd\n2024-01-01T03:00\n2024-03-06T05:00\n2024-03-06T05:30\n';
  const query = (keys, flags = '') => `kagg 'count() as n, lag(n)' -k '${keys}' ${flags} --no-output-header`;
  for (const [key, first, gap, last] of [
    ['hour_of_day(d)', '3', '4', '5'],
    ['weekday(d)', 'Mon', 'Tue', 'Wed'],
    ['month_of_year(d)', '1', '2', '3'],
  ]) {
    prints(`a gap in ${key} is missing`, query(key), input, `${first},1,\n${last},2,\n`);
    prints(`${key} is filled`, query(key, '--fill'), input, `${first},1,\n${gap},0,1\n${last},2,0\n`);
  }
  prints(
    'leaves the filling to a last key of labels',
    "kagg count -k 'weekday(d), m' --fill --no-output-header",
    'd,m\n2024-01-01,2024-01\n2024-03-04,2024-03\n',
    'Mon,2024-01,1\nMon,2024-02,0\nMon,2024-03,1\n',
  );
  prints(
    'tells nothing of another key of its date',
    "kagg count -k 'weekday(d) as day' --pivot 'hour_of_day(d)' --fill",
    input,
    'day,3,4,5\nMon,1,0,0\nWed,0,0,2\n',
  );
});
