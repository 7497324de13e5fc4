import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { lines, prints, refusesCommand, refusesData, run } from '../support/command.js';
import { read, write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';

const SUM = 'kagg sum -k k -v v';

refusesData('refuses a short row', `${SUM} in.csv`, { 'in.csv': 'k,v\na,1\nb\nc,3\n' }, 'in.csv:3', '--ragged');
refusesData('refuses a long row, even with --ragged', `${SUM} --ragged`, 'k,v\na,1\nb,2,9\nc,3\n', 'stdin:3');
refusesData(
  'refuses an open quote where it opens, even with --skip-bad',
  `${SUM} --skip-bad`,
  'k,v\na,1\nb,"2\nc,3\n',
  'stdin:3',
  'quote',
);
refusesData(
  'refuses broken quoting across lines, even with --skip-bad',
  `${SUM} --skip-bad`,
  'k,v\na,1\n"b,2\nc,3\n"d",4\ne,5\n',
  'stdin:3',
  'quote',
);
refusesData('refuses a cut-off JSON line', SUM, '{"k":"a","v":1}\n{"k":"a","v"', 'stdin:2');
refusesData(
  'refuses broken JSON in a member it does not use',
  SUM,
  '{"k":"a","v":1}\n{"k":"a","v":1,"z":[1,]}\n',
  'stdin:2',
);
refusesData('refuses a cut-off JSON array', SUM, '[{"k":"a","v":1},\n{"k":"a","v":1}\n', 'JSON');
refusesData('refuses a lone object whose rows are arrays', 'kagg count', '{"n":2,"rows":[[1],[2]]}', 'rows[][0]');
refusesData('refuses a lone object that wraps the records', 'kagg count', '{"rows":[{"v":1},{"v":2}]}', '--records');
prints(
  'reads such objects as rows when it is told to, however they are laid out',
  `kagg 'sum(fee)' --from jsonl a.json b.json`,
  { 'a.json': '{\n  "fee": 5,\n  "items": [{ "q": 1 }]\n}\n', 'b.json': '{"fee":6,"items":[{"q":1}]}' },
  '{"sum_fee":11}\n',
);
refusesData('refuses a last row that is a total', SUM, 'k,v\na,1\nb,2\nGrand Total,3\n', 'stdin:4', '--footer');
refusesData(
  'refuses invalid UTF-8 in a key',
  SUM,
  Buffer.from('k,v\n\xe5,1\n\xe6,2\n', 'latin1'),
  'stdin:2',
  '--encoding',
);
refusesData('refuses invalid UTF-8 in the header', SUM, Buffer.from('k,v,\xe5\na,1,2\n', 'latin1'), '--encoding');
refusesCommand('refuses an unknown encoding', `${SUM} --encoding runic`, 'k,v\na,1\n', 'runic');
refusesData(
  'refuses cut-off gzip',
  `${SUM} in.csv.gz`,
  { 'in.csv.gz': gzipSync(`k,v\n${lines(5000, (i) => `a,${i}`)}`).subarray(0, 3000) },
  'in.csv.gz',
);
refusesData('refuses a missing file', `${SUM} nowhere.csv`, '', 'nowhere.csv');
refusesData(
  'reports the earliest of several faults',
  `${SUM} -p 9 -j 2 in.csv`,
  { 'in.csv': `k,v\n${lines(3000, (i) => (i % 700 === 699 ? `a,bad${i}x` : 'a,1'))}` },
  'in.csv:701',
  'bad699x',
);

describe('limits, which --skip-bad does not get round', () => {
  const SKIP = `${SUM} --skip-bad`;
  refusesData('a record of 64 MiB', `${SKIP} < <(printf 'k,v\\n"'; yes)`, '', '64 MiB');
  refusesData('100,000 columns', SKIP, `k,v${',c'.repeat(100_000)}\n`, '100,000');
  refusesData('JSON 1,000 deep', SKIP, `{"k":"a","v":1,"z":${'['.repeat(1001)}${']'.repeat(1001)}}\n`, '1,000');
  refusesData('a number of 1,000 digits', SKIP, `k,v\na,${'7'.repeat(1001)}\n`, '1,000');
  refusesData('an exponent beyond 400', SKIP, 'k,v\na,1e-401\n', '400');
  refusesData('an exponent beyond 32 bits', SKIP, 'k,v\na,1e4294967297\n', '400');
  prints('a number just within them', SUM, 'k,v\na,1e400\na,1\n', `k,sum_v\na,1${'0'.repeat(399)}1\n`);
});

describe('bad rows', () => {
  prints(
    'are left out whole and counted',
    `kagg 'count(), sum(x), sum(y)' -k k --skip-bad`,
    'k,x,y\na,1,1\nlost,1,what\na,5,what\nb,1\na,2,2\n',
    'k,count,sum_x,sum_y\na,2,3,3\n',
    /3 bad rows/,
  );
  prints(
    'are left out of JSONL too',
    `${SUM} --skip-bad`,
    '{"k":"a","v":1}\n{"k":"b","v\n{"k":"a","v":2}\n',
    '{"k":"a","sum_v":3}\n',
    /1 bad row/,
  );

  test('are written with their file, line, reason and text', () => {
    expect(run(`${SUM} --rejects bad.jsonl in.csv`, { 'in.csv': 'k,v\na,1\nb,what\na,2\n' }).stdout).toBe(
      'k,sum_v\na,3\n',
    );
    expect(JSON.parse(read('bad.jsonl'))).toEqual({
      file: 'in.csv',
      line: 3,
      reason: 'column "v": "what" is not a number',
      row: 'b,what',
    });
  });

  test('keep bytes that are not UTF-8', () => {
    run(`${SUM} --rejects bad.jsonl in.csv`, { 'in.csv': Buffer.from('k,v\na,1\nZo\xeb,2\n', 'latin1') });
    expect(Buffer.from(JSON.parse(read('bad.jsonl')).base64, 'base64').toString('latin1')).toBe('Zo\xeb,2');
  });

  test('start no formula in a file that is named as CSV', () => {
    run(`${SUM} --rejects bad.csv in.csv`, { 'in.csv': 'k,v\na,1\nb,=1+1\n' });
    expect(read('bad.csv')).not.toContain(',=');
    expect(JSON.parse(read('bad.csv')).row).toBe('b,=1+1');
  });

  test.each([1, 2, 7, 50, 900])('have the right line numbers in %i partitions', async (partitions) => {
    // Each stanza takes six lines, of which the fourth and the sixth are bad.
    const files = write('in.csv', `k,v\r\n${'"a\r\nb",1\r\n\r\nc,what\r\nd,2\r\ne,1,1\r\n'.repeat(40)}`);
    const rejects = write('bad.jsonl', '');
    const rows = await rowsOf({ aggregates: 'sum(v)', files, rejects, partitions, threads: 2 });
    expect(rows).toEqual([{ sum_v: 120 }]);
    const found = read('bad.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).line);
    expect(found).toEqual(Array.from({ length: 40 }, (_, i) => [6 * i + 5, 6 * i + 7]).flat());
  });
});

describe('a last row whose label starts with Total', () => {
  refusesData('is refused if it adds up', 'kagg sum -v v', 'k,v\na,1\nb,2\nTotal sales,3\n', '--footer');
  prints('is a row if it does not', 'kagg sum -v v', 'k,v\na,1\nb,2\nTotal Recall,4\n', 'sum_v\n7\n');
});

refusesData(
  'refuses a lone object whose array starts after the head',
  'kagg count',
  JSON.stringify({ note: 'x'.repeat(2 ** 20), items: [{ v: 1 }, { v: 2 }] }),
  '--records',
);

prints('a first amount of $- is no unit', 'kagg sum -v v', 'k,v\na,$-\nb,$5.00\nc,$7.50\n', 'sum_v\n12.5\n');
prints(
  'a first input with only a header is known by the next',
  'kagg sum -k 1 -v 2 a.csv b.csv',
  { 'a.csv': 'k,v\n', 'b.csv': 'k,v\nx,1\n' },
  'k,sum_v\nx,1\n',
);

for (const [query, cell, flag] of [
  ['sum -v v', '"1,200"', '--decimal'],
  ["count -k 'month(v)'", '01/02/2024', '--dates'],
])
  refusesData(
    `--skip-bad does not drop ${cell}, which reads two ways`,
    `kagg ${query} --skip-bad`,
    `k,v\na,x\nb,${cell}\n`,
    flag,
  );
