// Several inputs give what they would give joined, or are refused.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { prints, refusesCommand, refusesData } from '../support/command.js';
import { pathOf, write } from '../support/folder.js';
import { holds, listOf } from '../support/generators.js';
import { asIfLarge, rowsOf } from '../support/library.js';

const MARKS = { 'comma.tsv': 'k\tv\na\t2,5\n', 'point.tsv': 'k\tv\na\t0.25\n', 'silent.tsv': 'k\tv\na\t3.000\n' };

describe('decimal marks and dates', () => {
  prints(
    'are borrowed by a file that shows none, in either order',
    'kagg sum -v v comma.tsv silent.tsv; kagg sum -v v silent.tsv comma.tsv; kagg sum -v v - comma.tsv < silent.tsv',
    MARKS,
    'sum_v\n3002.5\n'.repeat(3),
  );
  prints('are kept by a file that shows its own', 'kagg sum -v v comma.tsv point.tsv', MARKS, 'sum_v\n2.75\n');
  refusesData('are not borrowed where the others differ', 'kagg sum -v v *.tsv', MARKS, 'silent.tsv', '--decimal');
  refusesData(
    'are refused where a later pipe contradicts a guess',
    'kagg sum -v v silent.tsv - < comma.tsv',
    MARKS,
    '"v" of silent.tsv reads two ways',
    'stdin has a decimal comma',
  );
  refusesData(
    'must agree across saved states',
    'for f in comma silent; do kagg sum -v v $f.tsv --save-state $f; done; kagg merge comma silent',
    MARKS,
    'silent.tsv',
    '--decimal',
  );
  prints(
    'need not agree where no cell reads two ways',
    'kagg sum -v v whole.tsv - < comma.tsv',
    { ...MARKS, 'whole.tsv': 'k\tv\na\t3\n' },
    'sum_v\n5.5\n',
  );
  prints(
    'settle the day and month of a file of early days',
    "kagg count -k 'month(d)' a.csv b.csv c.csv | tail -n +2",
    { 'a.csv': 'd\n2024-03-20\n', 'b.csv': 'd\n01/03/2024\n', 'c.csv': 'd\n25/03/2024\n' },
    '2024-03,3\n',
  );
});

describe('kinds and columns', () => {
  prints(
    'come from a later file where the first has no values',
    'kagg -q sum -k k a.csv b.csv; kagg max -v due a.csv b.csv',
    { 'a.csv': 'k,v,due\nx,1,\n', 'b.csv': 'k,v,due\nx,2,2024-03-01\n' },
    'k,sum_v\nx,3\nmax_due\n2024-03-01\n',
  );
  refusesData(
    'go by most of the cells of all',
    'kagg max -v v a.csv b.csv',
    { 'a.csv': 'k,v\nx,pending\n', 'b.csv': 'k,v\nx,9\nx,10\n' },
    '"pending" is not a number',
  );
  prints(
    'of JSON are those of all the first files',
    'kagg sum a.jsonl b.jsonl',
    { 'a.jsonl': '{"x":1}\n', 'b.jsonl': '{"x":2,"y":4}\n' },
    '{"sum_x":3,"sum_y":4}\n',
  );
  const WIDER = { 'a.csv': 'k,x\na,1\n', 'b.csv': 'k,x,y\na,2,4\n', 'c.csv': 'k,x,memo\na,8,hi\n' };
  refusesCommand(
    'that a bare aggregate would miss are refused',
    'kagg sum -k k *.csv',
    WIDER,
    'b.csv has the column "y"',
  );
  refusesCommand('that --unpivot would miss are refused', 'kagg sum -k k --unpivot of a.csv b.csv', WIDER, '"y"');
  prints(
    'that describe misses are named',
    'kagg describe a.csv b.csv | cut -d, -f1',
    WIDER,
    'column\nk\nx\n',
    /y of b.csv/,
  );
  prints(
    'that the query would not take are harmless',
    'kagg sum -k k a.csv c.csv; kagg sum -v x *.csv',
    WIDER,
    'k,sum_x\na,9\nsum_x\n11\n',
  );
});

describe('a folder named like day=01', () => {
  prints(
    'gives a column in any format, unescaped',
    "kagg sum -k day,city -v v t; kagg 'sum(day * v) as s' -w 'day > 1' --to csv t",
    {
      't/day=01/city=S%C3%A3o%2FP/a.csv': 'v\n1\n',
      't/day=02/city=__HIVE_DEFAULT_PARTITION__/a.jsonl': '{"v":2}\n',
    },
    'day,city,sum_v\n01,São/P,1\n02,,2\ns\n4\n',
  );
  prints(
    'gives way to a column of the file',
    'kagg count -k day t',
    { 't/day=01/a.csv': 'day\nMon\n' },
    'day,count\nMon,1\n',
  );

  const DAYS = {
    't/day=01/a.csv': 'v\nword\n2,"cut',
    't/day=02/a.csv': 'v,late\n2,1\n-3,1\n',
    't/other/a.csv': 'day,v,late\n02,5,1\n03,7,1\n',
  };
  prints(
    'leaves its files out if it fails a test, so that they settle nothing',
    "kagg 'max(v), sum(late)' -w 'v > 0 and day = 2' t",
    DAYS,
    'max_v,sum_late\n5,2\n',
  );
  prints(
    'leaves none out that have the column, or whose keys are kept',
    "kagg count -w 'day = 2' own; kagg count -k k -w 'day = 2' --keep-empty -q t",
    {
      'own/day=01/a.csv': 'k,day\na,2\n',
      'own/day=03/a.csv': 'k,day\na,2\n',
      't/day=01/a.csv': 'k,v\na,1\n',
      't/day=02/a.csv': 'k,v\nb,1\n',
    },
    'count\n2\nk,count\na,0\nb,1\n',
  );
  refusesData('rules nothing out by one side of an or', 'kagg count -w "v = \'x\' or day = 2" t', DAYS, 'day=01');
  refusesData(
    'rules nothing out by a name that cannot be read',
    "kagg sum -v v -w 'day > 1' t",
    { 't/day=02/a.csv': 'v\n2\n', 't/day=last/a.csv': 'v\n3\n' },
    'last',
  );
  const RECORDS = { 't/day=01/a.jsonl': '{"v":1}\n', 't/day=02/a.jsonl': '{"v":2}\n' };
  prints('may leave no row', "kagg 'sum(v)' -w 'day = 9' t", RECORDS, '{"sum_v":0}\n');
  refusesCommand('and a name is unknown even so', "kagg 'sum(nope)' -w 'day = 9' t", RECORDS, 'nope');
});

describe('many files, read whole by two threads', () => {
  const row = fc.tuple(fc.nat(6), fc.nat(99)).map(([key, value]) => `k${key},${value}\n`);
  const query = { aggregates: 'count,sum,first,last,collect', key: 'k', value: 'v' };
  const name = (folder, index) => `${folder}/${String(index).padStart(3, '0')}.csv`;

  test('give what one file of their rows gives', () => {
    let runs = 0;
    return holds(6, listOf(fc.tuple(listOf(row, 0, 8), fc.boolean()), 12, 90), async (files) => {
      const folder = `run${runs++}`;
      files.forEach(([rows, isPacked], index) => {
        const text = `k,v\n${rows.join('')}`;
        write(name(folder, index), isPacked ? gzipSync(text) : text);
      });
      const joined = write('all.csv', `k,v\n${files.flatMap(([rows]) => rows).join('')}`);
      const expected = await rowsOf({ ...query, files: joined });
      expect(await rowsOf({ ...query, files: pathOf(folder), ...asIfLarge(30) })).toEqual(expected);
    });
  });

  test('keep their order when they are longer than their heads', async () => {
    for (const index of [0, 1, 2])
      write(name('d', index), gzipSync(`k,v\n${`k${index},1\n`.repeat(300_000)}all,${index}\n`));
    const rows = await rowsOf({ ...query, aggregates: 'count,last', files: pathOf('d'), ...asIfLarge(2 ** 19) });
    expect(rows.map(Object.values).join(' ')).toBe('k0,300000,1 all,3,2 k1,300000,1 k2,300000,1');
  });

  test('give their notices in order, and the earliest refusal', async () => {
    for (let index = 0; index < 40; index++)
      write(name('d', index), index % 10 === 3 ? '' : `k,v\na,${index < 20 ? 1 : '?'}\n`);
    const notices = [];
    const options = { ...query, files: pathOf('d'), onNotice: (notice) => notices.push(notice), ...asIfLarge(100) };
    await expect(rowsOf(options)).rejects.toThrow('020.csv:2');
    expect(notices).toEqual([3, 13].map((index) => `${pathOf(name('d', index))} is empty`));
  });
});

const labelled = { 'a.csv': 'id,tag,tag,n\n1,a,b,3\n', 'b.csv': 'id,tag,tag,tag,n\n2,a,b,c,5\n' };
refusesCommand(
  'a further column of one name is not dropped',
  'kagg top -v n a.csv b.csv',
  labelled,
  'b.csv has another column "tag"',
);
refusesCommand(
  'one that is lacking is named',
  'kagg top -v n b.csv a.csv',
  labelled,
  'a.csv has fewer columns named "tag"',
);
refusesCommand(
  "a member in another case than a table's column is not taken for missing",
  'kagg sum -v amount a.csv b.jsonl',
  { 'a.csv': 'Amount\n10\n', 'b.jsonl': '{"amount":20}\n' },
  'b.jsonl has "amount" and not "Amount"',
);

prints(
  'a further column of text changes no sum',
  'kagg sum -k id a.csv b.csv',
  labelled,
  'id,sum_n\n1,3\n2,5\n',
  'left out',
);

refusesCommand(
  'a member in another case is seen among many small files too',
  'kagg sum -v Amount d',
  {
    'd/a.jsonl': '{"Amount":1}\n',
    'd/b.csv': 'Amount\n10\n',
    ...Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`d/c${index}.jsonl`, '{"amount":20}\n'])),
  },
  'd/c0.jsonl has "amount" and not "Amount"',
);
prints(
  'keeps 1,2 as it is written where only another input shows it to be a list',
  `printf 'k;v\\na;1,2\\n' > a.csv; printf 'k;v\\nb;1,2,3\\n' > b.csv; kagg first -k k -v v a.csv b.csv`,
  '',
  'k,first_v\na,"1,2"\nb,"1,2,3"\n',
);
