import { expect, test } from 'vitest';
import { NumberList } from '../../src/aggregates/states/number-list.js';
import { Numbers } from '../../src/columns/numbers/numbers.js';
import { isInKernel } from '../../src/kernel/instance.js';
import { withScratch } from '../../src/kernel/scratch.js';

test('lists share one room in the kernel, and get back what others have left', () => {
  const append = (list, units) => withScratch(() => list.append(new Numbers(new Float64Array(600_000).fill(units))));
  const lists = [new NumberList(), new NumberList(), new NumberList()];
  const places = () => lists.map(({ numbers }) => isInKernel(numbers.units));
  for (const list of lists) append(list, 1);
  expect(places()).toEqual([true, true, true]);
  for (const list of lists) append(list, 2);
  expect(places()).toEqual([false, true, false]);
  for (const { numbers } of lists) expect([...numbers.units.subarray(599_999, 600_001)]).toEqual([1, 2]);

  for (const list of lists) list.free();
  const later = new NumberList();
  for (const units of [1, 2, 3]) append(later, units);
  expect(isInKernel(later.numbers.units)).toBe(true);
});
