import { appendFileSync, utimesSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { OutputFile } from '../../src/storage/output-file.js';
import { versionOf } from '../../src/storage/publish.js';
import { byteSource } from '../../src/storage/sources/byte-source.js';
import { openInput } from '../../src/storage/sources/open.js';
import { lines, output, prints, run } from '../support/command.js';
import { list, read, write } from '../support/folder.js';

const SUM = 'kagg sum -v v';
const FILES = { 'in.csv': 'v\n1\n' };

describe('a file that changes while it is open', () => {
  const ROWS = lines(150_000, (i) => `key,${i}`);

  async function textAfter(start, change, options = {}) {
    const path = write('in.csv', start);
    utimesSync(path, 1, 1);
    const { content, size, close } = await openInput(path, options);
    change(path);
    try {
      if ('chunks' in content) return String(await buffer(content.chunks));
      const target = Buffer.alloc(size);
      return target.toString('utf8', 0, await byteSource({ ...content, size }, path).read(0, target));
    } finally {
      close();
    }
  }

  test.each([{}, { encoding: 'latin1' }])('is read to its last whole row if it grows, with %j', async (options) => {
    expect(await textAfter(`${ROWS}key,1`, (path) => appendFileSync(path, '2\n'), options)).toBe(ROWS);
    expect(await textAfter(`${ROWS}key,1`, () => undefined, options)).toBe(`${ROWS}key,1`);
  });

  test.each([
    ['shorter', ROWS.slice(9)],
    ['as long', ROWS.replace('key,99999', 'key,99998')],
    ['longer', `new,1\n${ROWS}`],
  ])('is an error if it is rewritten, and is then %s', async (_, text) => {
    await expect(textAfter(ROWS, (path) => writeFileSync(path, text))).rejects.toThrow('rewritten');
  });
});

prints(
  'drops Ctrl-Z at the end',
  `${SUM} a.csv; ${SUM} b.csv; cat b.csv | ${SUM}`,
  { 'a.csv': 'v\r\n1\r\n2\r\n\x1a', 'b.csv': 'v\n1\n2\x1a\x1a' },
  'sum_v\n3\n'.repeat(3),
);
prints(
  'reads UTF-16 by its byte order mark',
  `${SUM} le.csv; cat be.csv | ${SUM}; ${SUM} --encoding utf-16 be.csv`,
  { 'le.csv': Buffer.from('\ufeffv\n3\n', 'utf16le'), 'be.csv': Buffer.from('\ufeffv\n3\n', 'utf16le').swap16() },
  'sum_v\n3\n'.repeat(3),
);

describe('an output', () => {
  prints(
    'that names a descriptor goes on where that stands',
    `{ echo a; ${SUM} -o - < in.csv; ${SUM} in.csv -o /dev/stderr 2>&1; ${SUM} in.csv -o /dev/fd/3 3>&1; echo z; } > log; cat log`,
    FILES,
    `a\n${'sum_v\n1\n'.repeat(3)}z\n`,
  );
  prints(
    'that names a descriptor which was not given fails',
    `for fd in 3 5 7; do ${SUM} in.csv -o /dev/fd/$fd 2> /dev/null; echo $?; done`,
    FILES,
    '1\n'.repeat(3),
  );
  prints(
    'goes through a link to a file that is not there yet',
    `mkdir d; ln -s ../new.csv d/out.csv; ${SUM} in.csv -o d/out.csv; test -L d/out.csv && cat new.csv`,
    FILES,
    'sum_v\n1\n',
  );
  prints(
    'may be a writable file in a folder that is not',
    `chmod 555 d; ${SUM} in.csv -o d/out.csv; chmod 755 d; cat d/out.csv`,
    { ...FILES, 'd/out.csv': 'an older and longer result\n' },
    'sum_v\n1\n',
  );

  test('takes one of two updates of the same version, and fails the other', async () => {
    const path = write('all', 'old');
    write('.all.kagg-1-left', 'the draft of a run that was killed');
    const replaces = versionOf(path);
    const updates = ['one', 'two'].map(async (text) => {
      const file = new OutputFile(path);
      file.write(text);
      await file.commit({ replaces });
      return text;
    });
    const saved = (await Promise.allSettled(updates)).flatMap((outcome) => outcome.value ?? []);
    expect([saved, list()]).toEqual([[read('all')], ['all', 'tmp']]);
  });
});

describe('a file that would be lost', () => {
  const files = { 'a.csv': 'k,v\na,1\n', 'b.csv': 'k,v\nb,2\n' };
  test('is the first of some logs that start with other addresses', () => {
    const logs = { 'a.log': '10.0.0.1 GET\n', 'b.log': '192.0.2.1 GET\n' };
    expect(run('kagg count --from lines --rejects *.log', logs).stderr).toContain('looks like the inputs');
  });
  test.each(['--save-state', '--rejects', '-o'])('is the first input, where %s lacks its own', (option) => {
    expect(run(`kagg sum ${option} *.csv`, files).stderr).toContain('looks like the inputs');
    expect(output('cat a.csv')).toBe(files['a.csv']);
  });
  test('is the first of some JSON files', () => {
    const records = { 'a.jsonl': '{"k":"a","v":1}\n', 'b.jsonl': '{"k":"b","v":2}\n' };
    expect(run('kagg sum -o *.jsonl', records).stderr).toContain('looks like the inputs');
  });
  test("is no earlier result, though that has the inputs' columns", () => {
    expect(output("kagg 'sum(v) as v' -k k -o a.csv b.csv; cat a.csv", files)).toBe(files['b.csv']);
    expect(output('kagg count b.csv -o a.csv; cat a.csv', files)).toBe('count\n1\n');
  });
  test('is the result, where --rejects names standard output', () => {
    expect(run('kagg sum a.csv --rejects out > out', files).stderr).toContain('both go to out');
  });
});

test.runIf(process.getuid?.() === 0)('a file that is replaced keeps its owner', () => {
  const command = 'touch out.csv; chown 5:6 out.csv; kagg count -o out.csv; ls -n out.csv';
  expect(output(command, 'k\na\n')).toMatch(/ 5 +6 /);
});
