// What holds for rows holds for the keys and the answers of groups too.
import { describe, expect, test } from 'vitest';
import { lines, prints, refusesData } from '../support/command.js';
import { asIfLarge, outcomeOf } from '../support/library.js';

prints(
  "length and contains take the items of an aggregate's list",
  `kagg 'distinct(v) as d, length(d) as n' -k k --having 'contains(d, "b")' --to jsonl`,
  'k,v\na,db\nb,b\nb,cc\n',
  '{"k":"b","d":["b","cc"],"n":2}\n',
);
refusesData('other text functions refuse that list', `kagg 'upper(collect(v))'`, 'v\na\n', 'is an array, not text');

prints(
  'a key that is given by its position is known by that',
  `kagg 'sum($3)' -k '$2' --having '$2 > 2'`,
  'a,b,c\nx,2,3\ny,9,1\n',
  'b,sum_c\n9,1\n',
);

prints(
  'bins of the repeated hour sort as time passes',
  `kagg count -k 'bin(ts, "30m") as p' --tz America/New_York --sort p`,
  'ts\n2024-11-03T06:10:00Z\n2024-11-03T05:40:00Z\n',
  'p,count\n2024-11-03T01:30,1\n2024-11-03T01:00-05:00,1\n',
);

describe('unlike units', () => {
  const weights = 'k,v,size\na,2 kg,1 m\nb,500 g,2 m\n';
  refusesData('of keys are refused', `kagg count -k v --having 'number(v) > 10'`, weights, 'units: g and kg');
  refusesData('of answers are refused', `kagg 'rank(number(last(v)))' -k k`, weights, 'units: g and kg');
  prints(
    'count only in the groups that print, and for each text apart',
    `kagg 'number(last(v)) as w, number(last(size)) as s' -k k --having "k = 'a'"`,
    weights,
    'k,w,s\na,2,1\n',
  );
  refusesData(
    'include offsets',
    `kagg count -k ts --having "hour(ts) = '2024-03-01T12'"`,
    'ts\n2024-03-01T12:01:00Z\n2024-03-01T07:02:00-05:00\n',
    'several offsets',
  );

  test('are found in whichever parts their groups lie', async () => {
    const text = `v\n${lines(5000, (row) => `${row + 1} ${row === 4321 ? 'g' : 'kg'}`)}`;
    const options = { aggregates: 'count', key: 'v', having: 'number(v) > 4999', memory: 2 ** 17 };
    expect(await outcomeOf(text, { ...options, ...asIfLarge(4000, 1) })).toMatch('unlike units: g and kg');
  });
});

prints(
  "--tz is the one clock of the groups' latest times",
  `kagg 'minute(max(t)) as m' -k u --tz Europe/Paris`,
  'u,t\na,2024-03-01T09:00:00Z\nb,2024-04-01T10:00:00Z\n',
  'u,m\na,2024-03-01T10:00\nb,2024-04-01T12:00\n',
);

prints(
  'sorts by the extreme of a column with no values',
  "kagg 'max(d) as m' -k k --sort -m",
  'k,d\na,\nb,\n',
  'k,m\na,\nb,\n',
);

prints(
  'sorts a few rows by a text in another case, whose order is natural',
  "kagg 'upper(m) as w, count()' -k m --sort w --no-output-header",
  'm\nfeb\njan\ndec\napr\n',
  'jan,JAN,1\nfeb,FEB,1\napr,APR,1\ndec,DEC,1\n',
);
prints(
  'sorts by such a text that is a marker',
  "kagg 'upper(first(a)) as w' --na x --sort w",
  'a,b\nNA,1\n',
  'w\nNA\n',
);
