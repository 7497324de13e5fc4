import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KaggError } from '../../src/index.js';
import { output } from '../support/command.js';
import { FORMATS, tallyOfResult } from '../support/documents.js';
import { write } from '../support/folder.js';
import { engine, holds, listOf, sample } from '../support/generators.js';
import { asIfLarge, rowsOf } from '../support/library.js';

const BYTES = [...Buffer.from('",\n\r \\{}[]:0-.eux'), 0x00, 0x1f, 0x80, 0xc3, 0xff];
const edit = fc.record({
  at: fc.noBias(fc.nat()),
  drop: fc.constantFrom(0, 1, 1, 7, Infinity),
  add: listOf(fc.constantFrom(...BYTES), 0, 2),
});

function damaged(text, edits) {
  const bytes = [...Buffer.from(text)];
  for (const { at, drop, add } of edits) bytes.splice(at % (bytes.length + 1), drop, ...add);
  return Buffer.from(bytes);
}

describe.each(FORMATS)('reading $from', ({ from, head, row, body, key, oracle }) => {
  const count = (text, options) =>
    rowsOf({ aggregates: 'count()', key, files: write(`in.${from}`, text), ...options }).then(tallyOfResult);

  test('agrees with the reference parser at any partitioning', () =>
    holds(40, body(80), fc.boolean(), engine, async (rows, isEnded, options) => {
      const text = head + (isEnded ? rows : rows.trimEnd());
      expect(await count(text, options)).toEqual(await oracle(text));
    }));

  test('agrees with it on two threads, where a partition may begin inside a record', () =>
    holds(6, body(200), fc.integer({ min: 8, max: 60 }), async (rows, bytes) => {
      expect(await count(head + rows, asIfLarge(bytes))).toEqual(await oracle(head + rows));
    }));

  test('agrees with it across the blocks of a pipe', async () => {
    const rows = sample(row, 400).join('');
    const text = head + rows.repeat(Math.ceil((2.5 * 2 ** 20) / Buffer.byteLength(rows)));
    const printed = output(`cat in | kagg count -k ${key} --to json -j 2`, { in: text });
    expect(tallyOfResult(JSON.parse(printed))).toEqual(await oracle(text));
  });

  // A long run: KAGG_TEST_RUNS=100000 npx vitest run parsers -t damaged --testTimeout 0
  test('gives its answer on damaged input, or refuses at a line, alike at any partitioning', () =>
    holds(250, body(8), listOf(edit, 1, 3), fc.integer({ min: 2, max: 30 }), async (rows, edits, partitions) => {
      const text = Buffer.concat([Buffer.from(head), damaged(rows, edits)]);
      const outcome = (partitions) => count(text, { partitions, threads: 1 }).catch((error) => error);
      const whole = await outcome(1);
      const note = JSON.stringify(text.toString('latin1'));
      if (whole instanceof Error) {
        expect(whole, note).toBeInstanceOf(KaggError);
        // A trap in the kernel would have no place.
        expect(whole.problem, note).toHaveProperty('place.line');
      } else {
        const expected = await oracle(text);
        // The reference parser makes a double of a key such as 1e999, which kagg keeps as written.
        if (!String(expected).includes('Infinity')) expect(whole, note).toEqual(expected);
      }
      expect(await outcome(partitions), note).toEqual(whole);
    }));
});
