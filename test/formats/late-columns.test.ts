// Columns that have no cell in the head.
import { expect, test } from 'vitest';
import { lines, output } from '../support/command.js';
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

test.each([
  ['dates', ['25/03/2024', '01/04/2024', '13/12/2023'], '13/12/2023 25/03/2024 01/04/2024'],
  ['clock times', ['10:00', '1:00 PM', '9:05'], '9:05 10:00 1:00 PM'],
  ['numbers', ['10', '9', '-1'], '-1 9 10'],
])('%s sort as such after a head of NA', (_, cells, order) => {
  const text = `x,v\n${'NA,0\n'.repeat(250_000)}${cells.map((cell) => `${cell},1\n`).join('')}`;
  const keys = output('kagg count -k x --sort x --no-output-header | cut -d, -f1 | xargs', text);
  expect(keys).toBe(`${order} NA\n`);
});
