// A value stays what it is. Each law is checked on tables that are written as people in different places write them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KaggError } from '../../src/index.js';
import { output } from '../support/command.js';
import { write } from '../support/folder.js';
import { holds, listOf } from '../support/generators.js';
import { rowsOf } from '../support/library.js';

const DAY = 86_400_000;
const isoOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);

const style = fc.record({
  decimal: fc.constantFrom('point', 'comma'),
  dates: fc.constantFrom('dmy', 'mdy'),
  truths: fc.constantFrom(['false', 'true'], ['FALSE', 'True'], ['no', 'YES']),
  /** Whether the flags say how it is written. Otherwise its first row shows that. */
  hasFlags: fc.boolean(),
});
const cents = fc.oneof(
  fc.integer({ min: -30, max: 30 }).map((n) => n * 50),
  fc.integer({ min: 10, max: 99 }).map((n) => n * 10_000),
);
const day = fc.integer({ min: 19_700, max: 19_790 });
const row = fc.record({ k: fc.constantFrom('a', 'b', 'c'), n: cents, d: day, ok: fc.boolean() });
/** An amount with both marks, on the 25th of a month. */
const TELLING = { k: 'a', n: 123_456, d: 19_747, ok: true };
const table = fc
  .tuple(style, listOf(row, 1, 25))
  .map(([style, rows]) => ({ style, rows: style.hasFlags ? rows : [TELLING, ...rows] }));

function spell({ decimal, dates, truths }) {
  return {
    n: (n) => (n / 100).toLocaleString(decimal === 'point' ? 'en-US' : 'de-DE'),
    d: (d) => isoOf(d).replace(/(.*)-(.*)-(.*)/, dates === 'dmy' ? '$3/$2/$1' : '$2/$3/$1'),
    ok: (ok) => truths[+ok],
  };
}

/** The options that read a table, once it is written. */
function saved({ style, rows }) {
  const cell = spell(style);
  const lines = rows.map(({ k, n, d, ok }) => `${k};${cell.n(n)};${cell.d(d)};${cell.ok(ok)}\n`);
  const flags = style.hasFlags ? { decimal: style.decimal, dates: style.dates } : {};
  return { files: write('in.csv', `k;n;d;ok\n${lines.join('')}`), threads: 1, ...flags };
}

function commandOn(table) {
  const { decimal, dates } = saved(table);
  return (query) => `kagg ${query} -q in.csv${decimal ? ` --decimal ${decimal} --dates ${dates}` : ''}`;
}

const COMPARISONS = {
  '=': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '>=': (a, b) => a >= b,
};
/** A test of one column, as a query spells it for a table, and as plain code. */
const condition = fc
  .tuple(fc.constantFrom('n', 'd', 'ok'), fc.constantFrom(...Object.keys(COMPARISONS)), row, fc.boolean())
  .map(([column, operator, { [column]: bound }, isAsCell]) => ({
    column,
    holds: (row) => COMPARISONS[operator](row[column], bound),
    text(style, subject = column) {
      const date = () => `'${isAsCell ? spell(style).d(bound) : isoOf(bound)}'`;
      return `${subject} ${operator} ${column === 'd' ? date() : column === 'n' ? bound / 100 : bound}`;
    },
  }));

/** Functions that give back the text that they are given. */
const detour = listOf(
  fc.constantFrom(
    'trim(#)',
    "replace(#, 'kg', '')",
    "extract(#, '.+')",
    'substr(#, 1)',
    "if(k = 'a', #, #)",
    'coalesce(#, #)',
    'lower(#)',
  ),
  1,
  3,
).map((steps) => (column) => steps.reduce((inner, step) => step.replaceAll('#', inner), column));

test('text is read by the rules of its column, whatever functions it has been through', () =>
  holds(60, table, detour, async (table, through) => {
    const aggregates = `sum(${through('n')}) as total, max(day(${through('d')})) as latest`;
    const total = table.rows.reduce((sum, { n }) => sum + n, 0) / 100;
    const latest = isoOf(Math.max(...table.rows.map(({ d }) => d)));
    expect(await rowsOf({ aggregates, ...saved(table) })).toEqual([{ total, latest }]);
  }));

test('a key prints as written, sorts by its kind, and is tested in --having as in --where', () =>
  holds(60, table, condition, async (table, { column, holds, text }) => {
    const query = { aggregates: 'count', key: column, sort: column === 'ok' ? undefined : column, ...saved(table) };
    const values = [...new Set(table.rows.filter(holds).map((row) => row[column]))];
    if (query.sort) values.sort((a, b) => a - b);
    const picked = await rowsOf({ ...query, where: text(table.style) });
    expect(picked.map((row) => row[column])).toEqual(values.map(spell(table.style)[column]));
    expect(await rowsOf({ ...query, having: text(table.style) })).toEqual(picked);
  }));

test('--decimals and the format change neither the rows nor their order', () => {
  const shaping = fc.constantFrom(
    "--having 'm > 0.3' --sort -m --limit 2",
    "--having 'm != round(m)' --sort m",
    '--totals --sort -m',
    `--pivot "replace(k, k, 'all') as p" --having 'all > 0.3' --sort all`,
  );
  return holds(8, table, shaping, fc.nat(1), (table, options, decimals) => {
    const command = commandOn(table)(`'mean(n / 1000) as m' -k k ${options}`);
    const keys = output(`${command} --no-output-header | cut -d, -f1`).split('\n').slice(0, -1);
    const rounded = JSON.parse(output(`${command} --decimals ${decimals} --to json`));
    expect(rounded.map(({ k }) => k)).toEqual(keys);
  });
});

test('what is printed reads back as the same values', () =>
  holds(8, table, fc.constantFrom('csv', 'tsv', 'jsonl'), (table, format) => {
    const command = commandOn(table);
    const byMonth = command(`'sum(n) as s, last(n) as l' -k 'month(d) as m' --to ${format}`);
    // A lone `2,600` that prints as written would be refused without the flag.
    const mark = table.style.decimal === 'point' ? '--decimal point' : '';
    const read = output(`${byMonth} | kagg 'sum(s) as s, sum(l) as l' -k 'year(m) as y' --sort y --to jsonl ${mark}`);
    const sum = (rows) => rows.reduce((total, { n }) => total + n, 0) / 100;
    const expected = [...new Set(table.rows.map(({ d }) => isoOf(d).slice(0, 4)))].sort().map((y) => {
      const rows = table.rows.filter(({ d }) => isoOf(d).startsWith(y));
      const lasts = new Map(rows.map((row) => [isoOf(row.d).slice(0, 7), row]));
      return { y, s: sum(rows), l: sum([...lasts.values()]) };
    });
    const rows = read
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows.map(({ y, ...rest }) => ({ y: String(y), ...rest }))).toEqual(expected);
  }));

test('a comparison is by number, date or truth, and a cell of another kind is refused', () =>
  holds(80, table, condition, detour, async (table, { column, holds, text }, through) => {
    const options = saved(table);
    const count = (subject) => rowsOf({ aggregates: `count(where ${text(table.style, subject)}) as c`, ...options });
    const expected = [{ c: table.rows.filter(holds).length }];
    expect(await count(column)).toEqual(expected);
    expect(await count(through(column))).toEqual(expected);
    await expect(count(through('k'))).rejects.toThrow(KaggError);
  }));
