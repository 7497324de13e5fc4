import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dress, part, saved, truths } from '../support/dressing.js';
import { write } from '../support/folder.js';
import { holds, listOf } from '../support/generators.js';
import { outcomeOf } from '../support/library.js';

const QUERIES = [
  { aggregates: 'count()' },
  { aggregates: 'count(), sum($4)' },
  { aggregates: 'sum($4)', where: '$4 > 0' },
  { aggregates: 'count(), sum(Amount)', needsHeader: true },
];

test('a table as people dress it gives the clean answer, or a refusal whose flag leads to it', () =>
  holds(
    200,
    listOf(part, 1, 3),
    dress,
    fc.constantFrom(...QUERIES),
    async (parts, style, { needsHeader, ...query }) => {
      fc.pre(!needsHeader || style.top !== 'none');
      // Where nothing shows otherwise, 8.141 has a decimal point.
      fc.pre(
        style.mark === 'point' ||
          !style.hasThousands ||
          parts.every(({ rows }) => rows.some(({ cents }) => cents % 100 > 0)),
      );
      const texts = parts.map((each) => saved(each, style));
      const files = texts.map((text, index) => write(`part${index}.txt`, text));
      const rows = parts.flatMap((each) => each.rows);
      const sum = rows.reduce((cents, row) => cents + row.cents, 0) / 100;
      const clean = [
        query.aggregates.includes('count') ? rows.length : [],
        query.aggregates.includes('sum') ? sum : [],
      ];

      let options = { ...query, files };
      let unused = truths(style);
      let outcome = await outcomeOf('', options);
      for (
        let named;
        (named = unused.filter(([flag]) => outcome.includes(flag))).length > 0;
        outcome = await outcomeOf('', options)
      ) {
        options = Object.assign({}, options, ...named.map(([, own]) => own));
        unused = unused.filter((truth) => !named.includes(truth));
      }
      expect(outcome, `${JSON.stringify(options)}\n${texts.join('\n')}`).toBe(clean.flat().join(':'));
    },
  ));

const oneOf = (words) => fc.constantFrom(...words.split(', '));
const TEXT_COLUMNS = {
  name: oneOf('Ann, Bo Lind, Zoë, 李, Max, de Vries'),
  city: oneOf('Oslo, Kansas City, São Paulo, Lund'),
  title: oneOf('Total Recall, All About Eve, Heat, Who is it?, Up (2009), The Sum of Us'),
  status: oneOf('open, closed, n/a, unknown, -'),
  email: oneOf('ann@example.org, bo@example.com'),
  code: oneOf('A1, 007, X, 12b, #4'),
};
const VALUE_COLUMNS = {
  qty: fc.integer({ min: 0, max: 9 }).map(String),
  price: fc.integer({ min: -99_999, max: 99_999 }).map((cents) => String(cents / 100)),
  year: fc.integer({ min: 1990, max: 2024 }).map(String),
  day: fc.integer({ min: 10, max: 28 }).map((day) => `2024-03-${day}`),
};

const tableOf = (columns) =>
  fc.shuffledSubarray(Object.keys(columns), { minLength: 1 }).chain((names) => {
    const cell = (name, index) => (index === 0 ? columns[name] : fc.option(columns[name], { nil: '', freq: 8 }));
    return fc.tuple(fc.constant(names), listOf(fc.tuple(...names.map(cell)), 1, 25), fc.constantFrom(',', ';', '\t'));
  });

test.each([
  ['of text alone', TEXT_COLUMNS],
  ['with numbers and dates', { ...TEXT_COLUMNS, ...VALUE_COLUMNS }],
])('an ordinary table %s is not refused', (_, columns) =>
  holds(200, tableOf(columns), async ([names, rows, delimiter]) => {
    const text = [names, ...rows].map((cells) => `${cells.join(delimiter)}\n`).join('');
    expect(await outcomeOf(text, { aggregates: 'count()' }), text).toBe(String(rows.length));
    expect(await outcomeOf(text, { aggregates: `count(), count(${names.at(-1)})` }), text).toMatch(
      new RegExp(`^${rows.length}:`),
    );
  }),
);
