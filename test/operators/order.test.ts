import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, exact } from '../support/exact.js';
import { write } from '../support/folder.js';
import { anyNumber, engine, holds, listOf, NUMBERS } from '../support/generators.js';
import { rowsOf } from '../support/library.js';

const column = fc.constantFrom(anyNumber, ...Object.values(NUMBERS)).chain((number) => listOf(number, 1, 150));
const fileOf = (values) => write('in.csv', `id,v\n${values.map((value, index) => `r${index},${value}\n`).join('')}`);
const ranked = (values, direction) =>
  [...values.keys()]
    .sort((a, b) => direction * compare(exact(values[a]), exact(values[b])))
    .map((index) => `r${index}`);
const size = fc.integer({ min: 1, max: 160 });

test('--sort and --limit equal a stable sort of the exact values', () =>
  holds(40, column, fc.boolean(), size, engine, async (values, descends, limit, options) => {
    const sort = descends ? '-sum_v' : 'sum_v';
    const rows = await rowsOf({ aggregates: 'sum(v)', key: 'id', sort, limit, files: fileOf(values), ...options });
    expect(rows.map(({ id }) => id)).toEqual(ranked(values, descends ? -1 : 1).slice(0, limit));
  }));

test('top and bottom equal it too', () =>
  holds(40, column, fc.constantFrom('top', 'bottom'), size, engine, async (values, aggregates, n, options) => {
    const rows = await rowsOf({ aggregates, n, value: 'v', files: fileOf(values), ...options });
    expect(rows.map(({ id }) => id)).toEqual(ranked(values, aggregates === 'top' ? -1 : 1).slice(0, n));
  }));

const moment = fc.record({
  date: fc.date({ min: new Date('0001-01-02'), max: new Date('9999-12-30'), noInvalidDate: true }),
  hours: fc.integer({ min: -11, max: 11 }),
  isWhole: fc.boolean(),
});

test('timestamps sort as instants, to a fraction of a second and whatever their offsets', () =>
  holds(25, listOf(moment, 1, 60), fc.boolean(), async (moments, descends) => {
    const nearby = moments.flatMap((own) => [own, { ...own, hours: 0, isWhole: !own.isWhole }]);
    const cells = new Map(
      nearby.map(({ date, hours, isWhole }) => {
        const time = isWhole ? Math.floor(date / 1000) * 1000 : +date;
        const offset = `${hours < 0 ? '-' : '+'}${String(Math.abs(hours)).padStart(2, '0')}:00`;
        return [new Date(time + hours * 3_600_000).toISOString().replace('Z', offset), time];
      }),
    );
    const files = write('in.csv', `t\n${[...cells.keys()].join('\n')}\n`);
    const rows = await rowsOf({ aggregates: 'count()', key: 't', sort: descends ? '-t' : 't', files });
    const expected = [...cells].sort(([, a], [, b]) => (descends ? b - a : a - b));
    expect(rows.map(({ t }) => t)).toEqual(expected.map(([text]) => text));
  }));
