import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { StateReader, StateWriter } from '../../src/runtime/saved/state-file.js';
import { WireReader, WireWriter } from '../../src/columns/wire.js';
import { lines, output, prints, refusesCommand, refusesData, run } from '../support/command.js';
import { list, pathOf, write } from '../support/folder.js';

const DAYS = { 'mon.csv': 'k,v\na,1\n', 'tue.csv': 'k,v\na,1\n' };
const save = (query, days = 'mon tue') => `for d in ${days}; do kagg ${query} --save-state $d.state $d.csv; done`;
const ADD = 'kagg merge mon.state tue.state --save-state mon.state';

prints(
  'two runs over equal rows are two, and neither goes in twice',
  `${save('sum -v v')}; ${ADD}; cp tue.state copy; kagg merge mon.state copy --save-state mon.state; kagg merge mon.state`,
  DAYS,
  'sum_v\n2\n',
  /mon.state already has a run that is in copy/,
);
refusesData(
  'a version 1 state does not go in twice',
  'old=$FIXTURES/states/totals.state; kagg merge $old --save-state all; kagg merge all $old',
  {},
  'already has',
);
refusesData(
  'states of two versions of a module are refused',
  `${save('own -v v --aggregator own.mjs', 'mon')}; sed -i s/max/min/ own.mjs; ${save('own -v v --aggregator own.mjs', 'tue')}
  kagg merge mon.state tue.state --aggregator own.mjs`,
  { ...DAYS, 'own.mjs': 'export const own = { reduce: Math.max };' },
  'mon.state was made by another version',
);

test('of updates at once, each is in the state or fails', () => {
  const files = Object.fromEntries([...'abcd'].map((name) => [`${name}.csv`, `k\n${lines(20_000, (i) => name + i)}`]));
  const update = '(kagg merge a.state $d.state --save-state a.state 2>>errors && touch $d.ok) &';
  const keys = output(
    `${save('count -k k', 'a b c d')}; for d in b c d; do ${update} done; wait; kagg merge a.state`,
    files,
  );
  const saved = list().flatMap((name) => /^(\w)\.ok$/.exec(name)?.[1] ?? []);
  expect([...new Set(keys.match(/^[a-d]/gm))].sort()).toEqual(['a', ...saved]);
  expect(list().filter((name) => name.startsWith('.'))).toEqual([]);
});

describe('states agree as their inputs would', () => {
  const KINDS = { 'empty.csv': 'k,v\na,\n', 'date.csv': 'k,v\na,2024-03-01\n', 'number.csv': 'k,v\na,7\n' };
  prints(
    'a column with no values yet takes the kind of a later state',
    `${save('max,count -v v', 'empty date')}; kagg merge empty.state date.state`,
    KINDS,
    'max_v,count_v\n2024-03-01,1\n',
  );
  refusesData(
    'a column of two kinds is refused where that matters',
    `${save('max -v v', 'date number')}; kagg merge date.state number.state`,
    KINDS,
    'column "v" is of kind number, not date',
  );
  prints(
    'and not where it does not',
    `${save('count -k v', 'date number')}; kagg merge date.state number.state`,
    KINDS,
    'v,count\n2024-03-01,1\n7,1\n',
  );
  for (const days of ['mon tue', 'tue mon']) {
    const files = { 'mon.csv': 'k,v\na,"[1,2]"\n', 'tue.csv': 'k,v\na,hello\n' };
    refusesData(
      `items are not added to characters: ${days}`,
      `${save("'sum(length(v))'")}; kagg merge $(printf '%s.state ' ${days})`,
      files,
      'only one of them had arrays in the column "v"',
    );
  }
  refusesData(
    'a bare aggregate does not leave out a column that only one had',
    `${save('sum')}; kagg merge mon.state tue.state`,
    { ...DAYS, 'tue.csv': 'k,v,w\na,1,2\n' },
    'column "w"',
  );
  prints(
    'two spellings of a query agree',
    `${save("'sum(v), count()' -k k", 'mon')}; ${save("'count() as n, sum(value)' -v v -k 1", 'tue')}; kagg merge mon.state tue.state`,
    DAYS,
    'k,sum_v,count\na,2,2\n',
  );
  refusesCommand(
    'a later --sort cannot ask for more than was kept',
    `${save('sum -k k -v v', 'mon')}; kagg merge mon.state --sort 'max(v)'`,
    DAYS,
    'lacks an aggregate',
  );
});

test('combiners are found by what they are for, in whatever order a release wrote them', () => {
  const query = "'mean(v), sum(v * 2), sum(v * 3), cov(v, w), last(w)' -k k";
  const expected = output(`kagg ${query} --save-state s in.csv; kagg ${query} in.csv`, {
    'in.csv': 'k,v,w\na,1,5\na,3,8\n',
  });
  const reader = new StateReader(pathOf('s'));
  const header = JSON.parse(reader.header);
  const written = [];
  const writer = new StateWriter({ write: (bytes) => written.push(Buffer.from(bytes)) });
  writer.frame(Buffer.from(JSON.stringify({ ...header, states: header.states.toReversed() })));
  for (const piece of reader.pieces()) {
    const [input, out] = [new WireReader(piece), new WireWriter()];
    const [keys, ...states] = [0, ...header.states].map(() => input.bytes());
    for (const section of [keys, ...states.reverse()]) out.array(section);
    writer.frame(out.finish());
  }
  writer.frame(new Uint8Array(0));
  write('reversed', Buffer.concat(written));
  expect(readFileSync(pathOf('reversed'))).not.toEqual(readFileSync(pathOf('s')));
  expect(run('kagg merge reversed').stdout).toBe(expected);
});
prints(
  'two runs over one file are two, with a notice',
  'for name in a b; do kagg sum in.csv --save-state $name; done; kagg merge a b',
  { 'in.csv': 'v\n1\n' },
  'sum_v\n2\n',
  /a and b both have .*in.csv/,
);
