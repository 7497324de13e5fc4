// Keys are looked up in a cache only in full runs of 512 rows, which small inputs never have.
import { expect, test } from 'vitest';
import { heap } from '../../src/kernel/instance.js';
import { KeySet } from '../../src/columns/keys/key-set.js';
import { range } from '../../src/kernel/ranges.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { Texts } from '../../src/columns/texts/texts.js';
import { canonical } from '../../src/base/text.js';
import { rolls } from './dice.js';

const ALPHABETS = [
  ['a', '\0'],
  [...'abAB01 '],
  [...'aeEéÉßsSйЙиİiσςΣ한\u212a\u212bÅk', '\u0301', '\u0306', '\u030a', '\u1112\u1161', '\u11ab', '\uf900', '\u8c48'],
];

test('gives keys the ids that a Map of their canonical forms would', () =>
  rolls(40, (dice) => {
    const [width, ignoresCase, alphabet] = [1 + dice.below(3), dice.oneIn(2), dice.pick(ALPHABETS)];
    const stem = 'x'.repeat(dice.pick([0, 0, 8, 10, 14, 24]));
    const field = () => stem + dice.list(dice.below(dice.pick([3, 6, 15])), () => dice.pick(alphabet)).join('');
    const pool = dice.list(dice.pick([5, 300, 6000]), () => dice.list(width, field));
    const identities = pool.map((key) => JSON.stringify(key.map((text) => canonical(text, ignoresCase))));
    const known = new Map();
    const keys = new KeySet(width, ignoresCase);
    for (let batch = 0; batch < 5; batch++) {
      const rows = dice.list(dice.pick([511, 512, 513, 9000]), () => dice.below(pool.length));
      const expected = rows.map((row) => known.get(identities[row]) ?? known.set(identities[row], known.size).size - 1);
      const fields = dice.list(width, (index) => Texts.of(rows.map((row) => pool[row][index])));
      const ids = withScratch(() => keys.add(fields, batch * 9000, range(0, rows.length)).ids.join());
      expect(ids).toBe(expected.join());
    }
    keys.free();
  }));

test('has room for the distinct values of each column of the widest input', () => {
  const sets = Array.from({ length: 100_000 }, () => new KeySet(1, false));
  for (const keys of sets) withScratch(() => keys.add([Texts.of(['a', 'b'])], 0, range(0, 2)));
  expect(heap().length).toBeLessThan(2 ** 29);
  for (const keys of sets) keys.free();
});
