import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openChunks } from '../../src/storage/sources/open.js';
import { prints, refusesCommand, refusesData } from '../support/command.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/packed/${name}`, import.meta.url));
const ROWS = fixture('rows.csv').toString();
const EXTENSIONS = { gzip: 'gz', zstd: 'zst', bzip2: 'bz2', xz: 'xz', zip: 'zip' };

async function textOf(...chunks) {
  const input = await openChunks('in', Readable.from(chunks), {});
  try {
    return String(await buffer(input.content.chunks));
  } finally {
    input.close();
  }
}

describe.each(Object.entries(EXTENSIONS))('%s', (name, extension) => {
  const packed = fixture(`rows.csv.${extension}`);
  const afterSignature = Array.from({ length: packed.length - 10 }, (_, index) => index + 10);

  prints(
    'is known by its content, in a file and in a pipe',
    'kagg count,sum -v v data.bin; cat data.bin | kagg count',
    { 'data.bin': packed },
    'count_v,sum_v\n60,1830\ncount\n60\n',
  );

  test('is refused wherever it is cut', async () => {
    for (const end of afterSignature) await expect(textOf(packed.subarray(0, end))).rejects.toThrow(`${name} data`);
  });

  test('is refused or unchanged whichever byte is damaged', async () => {
    for (const at of afterSignature) {
      const text = await textOf(Buffer.from(packed.map((byte, index) => (index === at ? byte ^ 0x14 : byte)))).catch(
        (error) => error.name,
      );
      expect([ROWS, 'KaggError']).toContain(text);
    }
  });

  test('reads two inputs that are open at once', async () => {
    async function* waiting() {
      yield packed.subarray(0, 40);
      expect(await textOf(packed)).toBe(ROWS);
      yield packed.subarray(40);
    }
    const { content, close } = await openChunks('in', waiting(), {});
    expect(String(await buffer(content.chunks))).toBe(ROWS);
    close();
  });

  test.skipIf(name === 'zip')('reads streams that are joined, however they arrive', async () => {
    const joined = Buffer.concat([packed, packed]);
    expect(await textOf(joined)).toBe(ROWS + ROWS);
    expect(await textOf(...Array.from(joined, (byte) => Buffer.of(byte)))).toBe(ROWS + ROWS);
    await expect(textOf(joined.subarray(0, packed.length + 3))).rejects.toThrow('cut off');
    await expect(textOf(packed, Buffer.from('a,1\nb,2\nc,3\nd,4\n'))).rejects.toThrow('damaged');
  });
});

test('says that a zstd window is past the limit', async () => {
  const frame = Buffer.from('28b52ffd00a8190000612c62', 'hex');
  await expect(textOf(frame)).rejects.toThrow('128 MiB');
});
refusesData('refuses a file that is cut within its signature', 'kagg count a.bz2', { 'a.bz2': 'BZh91A' }, 'cut off');

test('unpacks layers, up to a limit', async () => {
  const layered = (count) => (count === 0 ? fixture('rows.csv') : gzipSync(layered(count - 1)));
  expect(await textOf(layered(2))).toBe(ROWS);
  await expect(textOf(layered(5))).rejects.toThrow('more than 4 times');
});

describe('a zip', () => {
  const FILES = { 'd/in.zip': fixture('folder.zip') };
  const VALUES = `values() { kagg count -k v "$@" --to csv --no-output-header | cut -d, -f1 | xargs; }`;
  prints(
    'is a folder, into which a path or a pattern may lead',
    `${VALUES}; values d; values d/in.zip/b/; values d/in.zip/b/3.csv d/in.zip/a.csv; values 'd/in.zip/**/*.csv'`,
    FILES,
    '1 2 3 4\n2 3 4\n3 1\n1 2 3\n',
  );
  test.each([
    ['count of files', (zip) => zip.fill(1, zip.length - 12, zip.length - 11)],
    ['name', (zip) => zip.fill('.', zip.lastIndexOf('2.csv'), zip.lastIndexOf('2.csv') + 1)],
  ])('loses no file to a damaged %s', async (_, damage) => {
    await expect(textOf(damage(fixture('folder.zip')))).rejects.toThrow('damaged');
  });
  refusesCommand('is not read twice', 'kagg count d d/in.zip/a.csv', FILES, 'twice');
  refusesCommand('is not written over', 'kagg count d/in.zip -o d/in.zip --to csv', FILES, 'input');
  refusesData('of several files is refused in a pipe', 'cat d/in.zip | kagg count', FILES, '4 files');
  refusesData('is refused if encrypted', 'kagg count in.zip', { 'in.zip': fixture('encrypted.zip') }, 'encrypted');
});

test.each([
  ['Arrow', 'ARROW1\0\0\xff\xff\xff\xff'],
  ['SQLite', 'SQLite format 3\0\x10\0'],
  ['xls', '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'],
  ['tar', `${'a.csv'.padEnd(257, '\0')}ustar\x0000\0\0`],
])('refuses %s by name, also inside gzip', async (title, start) => {
  const bytes = Buffer.from(start, 'latin1');
  await expect(textOf(bytes)).rejects.toThrow(title);
  await expect(textOf(gzipSync(bytes))).rejects.toThrow(title);
});

test.each(['PAR1,PAR2\n1,2\n', 'ORC,ELF\n1,2\n', 'BZh9,x\n', 'PK,name\n', 'X\n0\n'])(
  'takes %j for text',
  async (text) => {
    expect(await textOf(Buffer.from(text))).toBe(text);
  },
);
