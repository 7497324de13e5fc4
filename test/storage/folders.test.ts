import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import yazl from 'yazl';
import { output, prints, refusesCommand, refusesData, run } from '../support/command.js';

const table = (value) => `v\n${value}\n`;
const ALL = 'kagg collect -v v --no-output-header --raw';
const seen = (names, files) => output(`${ALL} ${names} | tr -cs 0-9 ' '`, files).trim();

describe('a folder', () => {
  test('skips hidden names, and those that start with _ and have no =', () => {
    const files = {
      'd/a.csv': table(1),
      'd/_k=x/b.csv': table(2),
      'd/_temporary/0/c.csv': table(3),
      'd/_SUCCESS': 'done',
      'd/~$open.xlsx': 'owner',
      'd/.a.csv.crc': 'crc',
    };
    expect(seen('d', files)).toBe('2 1');
    expect(seen(`'d/**' d/_temporary`, files)).toBe('2 1 3');
    expect(seen(`'d/_t*/*/*.csv'`, files)).toBe('3');
  });

  prints(
    'reads a file once, under its own name, whatever links lead to it',
    `ln -s b d/a; ln -s .. d/b/up; ln -s b/x.csv d/0.csv; kagg count --explain d 2>&1 | grep -o 'd/[^:, ]*' | sort -u`,
    { 'd/b/x.csv': table(1) },
    'd/b/x.csv\n',
  );
  refusesData('fails on a broken link', `ln -s gone d/b.csv; ${ALL} d`, { 'd/a.csv': table(1) }, 'd/b.csv');
  refusesData('does not wait for a named pipe', `mkfifo d/p; ${ALL} d`, { 'd/a.csv': table(1) }, 'd/p');
});

describe('a pattern', () => {
  const FILES = {
    'x (1)/a.csv': table(1),
    'x 1/a.csv': table(2),
    'y [1]/b.csv': table(3),
    'y [1]/deep/c.csv': table(4),
    '!z/a|b.csv': table(5),
  };
  test.each([
    ['x (1)/*.csv', '1'],
    ['x*(1)/*', '1'],
    ['y [1]/*', '3'],
    ['y*/**/*.csv', '3 4'],
    ['x [0-9]/?.csv', '2'],
    ['x [!0-9]*/a.csv', '1'],
    ['{x 1/a,y*/b}.csv', '2 3'],
    ['*/{a,b}.csv', '1 2 3'],
    ['!z*/a|*', '5'],
    ['x*', '1 2'],
  ])('%s', (pattern, values) => expect(seen(`'${pattern}'`, FILES)).toBe(values));

  refusesData('fails on a broken link', `ln -s gone b.csv; ${ALL} '*.csv'`, { 'a.csv': table(1) }, 'b.csv');
});

refusesCommand('refuses a file that two arguments reach', `${ALL} d d/a.csv`, { 'd/a.csv': table(1) }, 'twice');
refusesData('refuses a file beside its compressed copy', `gzip -k d/a.csv; ${ALL} d`, { 'd/a.csv': table(1) }, 'twice');
test.each([
  ['beside what was unpacked from it', ['a.csv'], 'd/a.csv', 'twice'],
  ['beside the folder that it was unpacked to', ['a.csv'], 'd/in/a.csv', 'twice'],
  ['of a Delta table', ['t/a.csv', 't/_delta_log/0.json'], 'd/b.csv', 'Delta'],
])('refuses a zip %s', async (_, members, other, mention) => {
  const zip = new yazl.ZipFile();
  for (const name of members) zip.addBuffer(Buffer.from(table(1)), name);
  zip.end();
  const { status, stderr } = run(`${ALL} d`, { 'd/in.zip': await buffer(zip.outputStream), [other]: table(1) });
  expect([status, stderr]).toEqual([1, expect.stringContaining(mention)]);
});
test('reads a compressed namesake that has other rows', () =>
  expect(seen(`$(gzip d/a.csv; mv b.csv d/a.csv; echo d)`, { 'd/a.csv': table(1), 'b.csv': table(2) })).toBe('2 1'));
refusesCommand('refuses standard input twice', `${ALL} - -`, table(1), 'twice');

describe.skipIf(process.getuid() === 0)('a folder that cannot be listed', () => {
  for (const name of ['d', `'d/*/*.csv'`, `'d/**'`]) {
    const command = `chmod 0 d/shut; ${ALL} ${name}; status=$?; chmod 700 d/shut; exit $status`;
    refusesData(`is an error in ${name}`, command, { 'd/open/a.csv': table(1), 'd/shut/b.csv': table(2) }, 'd/shut');
  }
});

describe('a table whose log says which files count', () => {
  for (const log of ['_delta_log/0.json', '.hoodie/hoodie.properties', 'metadata/v2.metadata.json']) {
    const files = { 't/data/a.csv': table(1), [`t/${log}`]: '{}' };
    refusesData(`is refused for ${log}`, `${ALL} t`, files, 'only the log');
    test(`is read by a pattern in spite of ${log}`, () => expect(seen(`'t/**/*.csv'`, files)).toBe('1'));
  }
});

prints(
  "top gives a record its folder's column",
  'kagg top -k year -v v d',
  { 'd/year=2023/a.jsonl': '{"v":1}\n{"v":2}\n', 'd/year=2024/a.jsonl': '{"v":3}\n' },
  '{"v":2,"year":2023}\n{"v":3,"year":2024}\n',
);

describe('a pattern that matches files and folders', () => {
  const files = { 'd/jan/a.csv': table(1), 'd/feb/x/a.csv': table(2), 'd/summary.csv': table(100) };
  test('means the folders if it ends in a slash, and else the files', () => {
    expect(seen(`'d/*/'`, files)).toBe('2 1');
    expect(seen(`'d/*'`, files)).toBe('100');
  });
  for (const [pattern, folder, file, content] of [
    ['d/*', 'd/jan', 'd/done.flag', ''],
    ['d/*', 'd/day=01', 'd/notes.csv', table(5)],
    ['d/*.csv', 'd/out.csv', 'd/b.csv', table(5)],
  ]) {
    const both = { [`${folder}/a.csv`]: table(1), [file]: content };
    refusesData(`does not lose ${folder} to ${file}`, `${ALL} '${pattern}'`, both, folder, `'${pattern}/'`);
  }
});

describe('a copy in a folder', () => {
  for (const name of ['a.csv~', 'a.csv.bak', '#a.csv#', 'a.csv.crdownload']) {
    const files = { 'd/a.csv': table(1), [`d/${name}`]: table(2) };
    refusesData(`is refused as ${name}, whatever it holds`, `${ALL} d`, files, 'backup of d/a.csv');
  }
  for (const name of [
    'a (1).csv',
    'a(2).csv',
    'a copy.csv',
    'a - Copy (2).csv',
    'a_copy.csv',
    'a 2.csv',
    'a.csv.old',
  ]) {
    test(`is refused as ${name} only if it has the same rows`, () => {
      expect(run(`${ALL} d`, { 'd/a.csv': table(1), [`d/${name}`]: table(1) }).stderr).toMatch('copy of d/a.csv');
      expect(seen('d', { [`d/${name}`]: table(2) })).toMatch(/^(1 2|2 1)$/);
    });
  }
  const lone = { 'd/a.csv': table(1) };
  refusesData('is refused in two compressions', `xz -k d/a.csv; gzip d/a.csv; ${ALL} d`, lone, 'copy of d/a.csv.gz');
  const twice = { 'd/x/a.csv': table(1), 'd/x (1)/a.csv': table(2), 'd/x (2)/a.csv': table(2) };
  refusesData('is refused beside another copy', `${ALL} d`, twice, 'd/x (2)/a.csv looks like a copy of d/x (1)/a.csv');
  test('is not the next of a series', () =>
    expect(seen('d', { 'd/day 1.csv': table(1), 'd/day 2.csv': table(1) })).toBe('1 1'));
  test('is read if it is named, or has no original', () => {
    expect(seen('d/a.csv d/a.csv.bak', { ...lone, 'd/a.csv.bak': table(2) })).toBe('1 2');
    expect(seen(`'d/*.bak'`)).toBe('2');
  });
});

describe('a lookup table among the inputs', () => {
  const files = { 'd/a.csv': 'k\na\n', 'd/l.csv': 'k,r\na,N\n' };
  const query = 'kagg count -k r --on k';
  refusesCommand('is refused', `${query} d --lookup ./d/l.csv`, files, 'both a lookup table and one of the inputs');
  prints('may be the only one', `${query} d/l.csv --lookup d/l.csv`, files, 'r,count\nN,1\n');
});
