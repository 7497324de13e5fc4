// However rows are dealt into states, and whatever each state then sees of a column, they merge to what one run gives.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Result } from '../../src/runtime/finishing/result.js';
import { combine, release } from '../../src/runtime/reading/combine.js';
import { mergeFiles } from '../../src/runtime/saved/merge-states.js';
import { saveState } from '../../src/runtime/saved/save-state.js';
import { OutputFile } from '../../src/storage/output-file.js';
import { pathOf, write } from '../support/folder.js';
import { holds, listOf } from '../support/generators.js';

const LISTENER = { notify: () => undefined };
const sometimes = (...cells) => fc.constantFrom(...cells, ...cells.map(() => null));
const row = fc.record(
  {
    k: fc.constantFrom('a', 'b'),
    n: sometimes(9, 10, 2.5),
    d: sometimes('2024-01-05', '2024-03-09'),
    t: sometimes('x', 'x;y', 'Z'),
    ok: sometimes(true, false),
  },
  { noNullPrototype: true },
);

const QUERIES = [
  { aggregates: 'count(n), sum(n), min(n), max(d), first(t), count(t), count_distinct(t), mode(n), last(d)' },
  { aggregates: 'mean(ok), count(where ok = true) as yes, argmax(t, d), collect(n), median(n)', key: ['k'] },
  { aggregates: 'count()', key: ['n'], sort: '-n' },
  { aggregates: 'count()', key: ['d', 'ok'], sort: 'd', having: "d > '2024-02-01'" },
  { aggregates: 'sum(n) as s, cumsum(s), share(s)', key: ['month(d) as m'], fill: true },
  { aggregates: 'sum(n)', key: ['k'], where: ["t != 'x' and d < '2024-02-01'"], keepEmpty: true },
  { aggregates: 'max(d) as last, min(d)', key: ['k'], sort: 'last' },
  { aggregates: 'count(), sum(n)', key: ['split(t, ";") as part'], pivot: 'k' },
  { aggregates: 'count', value: ['n', 't'], key: ['k'], unpivot: 'column', totals: true },
  { aggregates: 'sum(n * rate), first(name)', key: ['k'], on: ['k'] },
  { aggregates: '', top: { direction: 1, size: 2 }, value: ['d'], key: ['k'] },
];

const TEXTS = {
  csv: (rows) => ['k,n,d,t,ok', ...rows.map((each) => Object.values(each).join())].map((line) => `${line}\n`).join(''),
  jsonl: (rows) => rows.map((each) => `${JSON.stringify(each)}\n`).join(''),
};

async function using(combined, action) {
  try {
    return await action(combined);
  } finally {
    await release(combined);
  }
}

async function printed(combined) {
  const result = await Result.of(combined);
  const rows = [];
  for await (const batch of result.batches()) rows.push(...batch.map((cells) => cells.map(({ text }) => text)));
  return [result.headings.map(({ name }) => name), ...rows];
}

async function saved(combined, name) {
  const file = new OutputFile(pathOf(name));
  await using(combined, () => saveState(combined, file));
  await file.commit();
  return file.path;
}

test.each(QUERIES)('$aggregates by $key', (query) =>
  holds(5, listOf(listOf(row, 0, 3), 3, 3), fc.constantFrom('csv', 'jsonl'), async (parts, format) => {
    const rows = parts.flat();
    fc.pre(['n', 'd', 't', 'ok'].every((name) => rows.some((each) => each[name] !== null)));
    const lookup = query.on && [write('rates.csv', 'k,rate,name\na,2,Ann\nb,3,Bo\n')];
    const read = (own, saveState) => {
      const files = [write(`in.${format}`, TEXTS[format](own))];
      return combine(
        { ...query, lookup, files, saveState, threads: 1, headerRows: format === 'csv' ? 1 : undefined },
        LISTENER,
      );
    };
    const states = [];
    for (const [index, part] of parts.entries()) states.push(await saved(await read(part, 'state'), `${index}`));
    const merge = (paths) => mergeFiles(paths, { threads: 1 }, LISTENER);
    const merged = await merge([states[0], await saved(await merge(states.slice(1)), 'later')]);
    expect(await using(merged, printed)).toEqual(await using(await read(rows), printed));
  }),
);
