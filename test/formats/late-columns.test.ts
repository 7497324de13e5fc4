// Columns that have no cell in the head.
import { expect, test } from 'vitest';
import { lines } from '../support/command.js';
import { outcomeOf } from '../support/library.js';

const after = (cells) =>
  `id;x;price\n${lines(120_000, (i) => `${i};;1,5`)}${cells.map((cell) => `1;${cell};1,5\n`).join('')}`;

test.each([
  ['sum(x)', ['1.052,5', '3', '0,5'], {}, /^1056$/],
  ['sum(x)', ['52.520', '48.137'], {}, /refused.*reads two ways/],
  ['sum(trim(x))', ['52.520'], {}, /refused.*reads two ways/],
  ['sum(x)', ['52.520'], { decimal: 'comma' }, /^52520$/],
  ['sum(x)', ['NA', '2'], {}, /^2$/],
  ['count(x)', ['NA', 'EU'], {}, /refused.*--na NA.*text\(x\)/],
  ['count(x)', ['NA', 'EU'], { na: ['NA'] }, /^1$/],
  ['count(x), sum(x)', ['NA', '2'], {}, /^1:2$/],
  ['count(text(x))', ['NA', 'EU'], {}, /^2$/],
  ['count(x)', ['#N/A', 'EU'], {}, /^1$/],
])('%s of %j with %j', async (aggregates, cells, options, outcome) => {
  expect(await outcomeOf(after(cells), { aggregates, ...options })).toMatch(outcome);
});
