import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { output } from '../support/command.js';
import { exact, plain, total } from '../support/exact.js';
import { write } from '../support/folder.js';
import { engine, holds, listOf } from '../support/generators.js';
import { rowsOf } from '../support/library.js';
import { groupsOf } from '../support/oracles.js';

const row = fc.record({
  k: fc.constantFrom('Ann', 'Zoë', '李', 'Lee, B', 'x;y', 'p|q', 'the "boss"', 'two\nlines', '007'),
  v: fc.integer({ min: -300_000_000, max: 300_000_000 }).map((cents) => (cents / 100).toFixed(2)),
});
const SWITCHES =
  'bom title quoteAll spaces trailing blanks bare repeat unended comma thousands currency brackets decomposed gzip';
const forms = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  ends: fc.constantFrom(['\n'], ['\r\n'], ['\r'], ['\n', '\r\n']),
  ...Object.fromEntries(SWITCHES.split(' ').map((name) => [name, fc.boolean()])),
});

function formatted(number, { comma, thousands, currency, brackets }) {
  const [whole, cents] = number.replace('-', '').split('.');
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, thousands ? (comma ? '.' : ',') : '') + (comma ? ',' : '.') + cents;
  const amount = currency ? (comma ? `${digits} €` : `$${digits}`) : digits;
  return number.startsWith('-') ? (brackets ? `(${amount})` : `-${amount}`) : amount;
}

function saved(rows, form) {
  const { delimiter, ends } = form;
  const cell = (text) =>
    form.quoteAll || text.includes(delimiter) || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  const line = (...cells) =>
    cells.map(cell).join(form.spaces ? `${delimiter} ` : delimiter) + (form.trailing ? delimiter : '');
  const header = line('k', 'note', 'v');
  const body = rows.flatMap(({ k, v }, index) => [
    line(form.decomposed ? k.normalize('NFD') : k, 'fine', formatted(v, form)),
    ...(form.blanks && index % 5 === 2 ? [''] : []),
    ...(form.bare && index % 7 === 3 ? [delimiter.repeat(2)] : []),
    ...(form.repeat && index % 11 === 4 ? [header] : []),
  ]);
  const all = [...(form.title ? ['Quarterly report', ''] : []), header, ...body];
  const text = all
    .map((own, index) => own + (form.unended && index === all.length - 1 ? '' : ends[index % ends.length]))
    .join('');
  return (form.gzip ? gzipSync : Buffer.from)((form.bom ? '\ufeff' : '') + text);
}

const cleanAnswer = (rows) =>
  groupsOf(rows).map(([k, own]) => ({
    k,
    count_v: own.length,
    sum_v: Number(plain(total(own.map(({ v }) => exact(v))))),
  }));

test('a table saved in any mix of forms gives the clean answer at any partitioning', () =>
  holds(150, listOf(row, 1, 40), forms, engine, async (rows, form, options) => {
    const files = write('in.txt', saved(rows, form));
    expect(await rowsOf({ aggregates: 'count,sum', key: 'k', value: 'v', files, ...options })).toEqual(
      cleanAnswer(rows),
    );
  }));

test('and so it does through a pipe', () =>
  holds(10, listOf(row, 1, 40), forms, (rows, form) => {
    expect(JSON.parse(output('cat | kagg count,sum -k k -v v --to json', saved(rows, form)))).toEqual(
      cleanAnswer(rows),
    );
  }));
