import { expect, test } from 'vitest';
import { heap } from '../../src/kernel/instance.js';
import { Denominations } from '../../src/aggregates/states/denominations.js';
import { withScratch } from '../../src/kernel/scratch.js';

test('has room for a sum of each column of the widest input, and keeps them apart', () => {
  const key = Int32Array.of(0);
  const all = Array.from({ length: 100_000 }, () => new Denominations());
  all.forEach((denominations, column) => {
    denominations.grow(1);
    withScratch(() => denominations.merge(key, column % 3, Float64Array.of(column)));
  });
  expect(heap().length).toBeLessThan(2 ** 27);
  const read = withScratch(() => all[500].read(key).map(({ exponent, units }) => [exponent, ...units]));
  expect(read).toEqual([[2, 500]]);
  for (const denominations of all) denominations.free();
});
