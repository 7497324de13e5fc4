import { expect, test } from 'vitest';
import { countsOfItems } from '../../src/columns/json/items.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

function containerOf(dice, alphabet, depth = 0) {
  const text = () => dice.list(dice.below(dice.pick([4, 90])), () => dice.pick(alphabet)).join('');
  const item = () =>
    depth < 3 && dice.oneIn(4) ? containerOf(dice, alphabet, depth + 1) : dice.pick([1, null, text()]);
  const items = dice.list(dice.below(7), item);
  return dice.oneIn(3) ? Object.fromEntries(items.map((value, index) => [index + text(), value])) : items;
}

test('counts the items of arrays and objects as JSON.parse does', () =>
  rolls(100, (dice) => {
    const alphabet = [...dice.pick(['a,[]{}é ', 'a,]"\\'])];
    const values = dice.list(30, () => containerOf(dice, alphabet));
    const cells = values.map((value) => JSON.stringify(value, null, dice.below(2)));
    const counts = withScratch(() => [...countsOfItems(packed(cells))]);
    expect(counts).toEqual(values.map((value) => Object.keys(value).length));
  }));
