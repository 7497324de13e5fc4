import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { output, prints, refusesCommand, refusesData, run } from '../support/command.js';
import { pathOf } from '../support/folder.js';

const DAYS = { '1.csv': 'k,v\na,1\nb,9\n', '2.csv': 'v,k\n2,c\n6,a\n', '3.csv': 'k,v\na,2\n', '0.csv': 'k,v\n' };
const save = (query) => `for d in 0 1 2 3; do kagg ${query} --save-state $d.state $d.csv; done`;

prints(
  'merges in the order given',
  `${save('mean,last -k k -v v')}; kagg merge 0.state 2.state 1.state`,
  DAYS,
  'k,mean_v,last_v\nc,2,2\na,3.5,1\nb,9,9\n',
);
prints(
  'adds a day to a running state in place',
  `${save('median,collect -k k -v v')}; kagg merge 1.state 2.state --save-state 1.state; kagg merge 1.state 3.state --limit 1 --to jsonl`,
  DAYS,
  '{"k":"a","median_v":2,"collect_v":[1,6,2]}\n',
);
prints(
  'shapes the merged result',
  `${save('sum -k k -v v')}; kagg merge 1.state 2.state --sort -sum_v --having 'sum_v > 2' --totals`,
  DAYS,
  'k,sum_v\nb,9\na,7\n(total),18\n',
);
refusesData(
  'refuses states of different queries',
  'kagg min -v v --save-state 1.state 1.csv; kagg max -v v --save-state 2.state 2.csv; kagg merge 1.state 2.state',
  DAYS,
  '1.state',
  '2.state',
);
refusesData(
  'refuses states of different conditions',
  'for d in 1 2; do kagg sum -v v -w "v > $d" --save-state $d.state $d.csv; done; kagg merge 1.state 2.state',
  DAYS,
  '2.state',
);
refusesData('refuses a file that is no state', 'kagg merge 1.csv', DAYS, '1.csv is not a saved state');
refusesCommand(
  'never loads the code that made a state',
  'kagg own -v v --aggregator own.mjs --save-state s 1.csv; kagg merge s',
  { ...DAYS, 'own.mjs': 'export const own = { reduce: (a) => a };' },
  '--aggregator',
);

const flipped = (bytes, at) => bytes.map((byte, index) => (index === at ? byte ^ 2 : byte));

test.each([
  ['cut short', (bytes) => bytes.subarray(0, -1), 'damaged'],
  ['cut after a whole frame', (bytes) => bytes.subarray(0, -40), 'damaged'],
  ['with bytes added', (bytes) => Buffer.concat([bytes, bytes]), 'damaged'],
  ['with a bit changed', (bytes) => flipped(bytes, bytes.length - 80), 'damaged'],
  ['with a wrong length', (bytes) => flipped(bytes, 22), 'damaged'],
  ['of a later version', (bytes) => flipped(bytes, 9), 'version 514'],
])('refuses a state %s', (_, damage, cause) => {
  output('kagg sum -k k -v v --save-state good.state 1.csv', DAYS);
  const result = run('kagg merge bad.state', { 'bad.state': damage(readFileSync(pathOf('good.state'))) });
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(`bad.state.*${cause}`) });
});

prints(
  'merges a day on which a date column was empty',
  'for day in a b; do kagg max -k k -v closed --save-state $day.state $day.csv; done; kagg merge a.state b.state',
  { 'a.csv': 'k,closed\nx,2024-03-01\n', 'b.csv': 'k,closed\nx,\ny,\n' },
  'k,max_closed\nx,2024-03-01\ny,\n',
);

const KINDS = { 'a.csv': 'k,v\nunknown,1\n', 'b.csv': 'k,v\n01/15/2024,1\n12/31/2023,2\n' };
const saveKinds = 'for f in a b; do kagg sum -k k -v v --save-state $f.state $f.csv; done';
refusesData(
  'refuses to sort a key by a kind that most rows do not have',
  `${saveKinds}; kagg merge a.state b.state --sort k`,
  KINDS,
  'is of kind date, not text',
);
prints(
  'sorts it by the kind of most, and merges it unsorted in any order',
  `${saveKinds}; kagg merge b.state a.state --sort k --limit 1; kagg merge a.state b.state --limit 1`,
  KINDS,
  'k,sum_v\n12/31/2023,2\nk,sum_v\nunknown,1\n',
);
