import { expect, test } from 'vitest';
import { lines, output, refusesData, run } from '../support/command.js';
import { list, write } from '../support/folder.js';

const ROWS = `g,k,v\n${lines(24_000, (i) => `g${(i % 9001) % 7},key${(i * 31) % 9001},${(i % 1013) / 8}`)}`;

test.each([
  'sum,first,median,distinct -k k -v v',
  'sum,last -k k -v v --sort -sum_v',
  `'sum(v) as s, share(sum(v), g)' -k g,k --having 's > 100' --sort g,-s --limit 5000`,
  'mean -k g,k -v v --totals',
  'top -n 2 -k k -v v',
  'trail -k k -v v --aggregator own.mjs -p 40',
])('prints the same bytes when %s spills, and leaves nothing behind', (query) => {
  write('own.mjs', 'export const trail = { reduce: (a, b) => `${a} ${b}` };');
  const roomy = output(`kagg ${query} in.csv`, { 'in.csv': ROWS });
  const tight = run(`kagg ${query} --memory 512K -j 2 --explain in.csv`);
  expect(tight.status, tight.stderr.slice(-300)).toBe(0);
  expect(tight.stderr).toMatch('spill');
  expect(tight.stdout.split('\n')).toEqual(roomy.split('\n'));
  expect(list('tmp')).toEqual([]);
});

const ONE_KEY = `v\n${lines(60_000, (i) => i)}`;
refusesData(
  'refuses one median that is too large',
  'kagg median -v v --memory 64K',
  ONE_KEY,
  '--memory',
  'approx_quantile',
);
refusesData(
  'refuses one distinct count that is too large',
  'kagg count_distinct -v v --memory 64K',
  ONE_KEY,
  '--memory',
  'approx_distinct',
);
refusesData(
  'refuses a custom state that is too large',
  'kagg all -v v --memory 64K --aggregator own.mjs in.csv',
  {
    'in.csv': ONE_KEY,
    'own.mjs': 'export const all = { zeroValue: [], seqOp: (a, v) => (a.push(v), a), combOp: (a, b) => a.concat(b) };',
  },
  '--memory',
);
refusesData('names TMPDIR when it cannot spill', 'TMPDIR=nowhere kagg sum -k k -v v --memory 256K', ROWS, 'TMPDIR');
