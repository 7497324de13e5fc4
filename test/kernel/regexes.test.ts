// A regex over a whole column gives what it gives on each cell.
import { expect, test } from 'vitest';
import { requiredTexts } from '../../src/columns/regex/required-texts.js';
import { withoutOpeningWildcard } from '../../src/columns/regex/sources.js';
import { treeOf } from '../../src/columns/regex/tree.js';
import { ColumnRegex } from '../../src/columns/regex/column-regex.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

const ATOMS =
  String.raw`a b ab ba b1 1\x20 a\x2d \. . é 😀 \s \S \d \D \W \w \n \x0a \u{a} \cJ \\n [^a] [^-b] [^] [] [\s\d] [\0-a] [\]a] \P{L} \p{L}`.split(
    ' ',
  );
const ASSERTIONS = String.raw`^ $ \b \B (?=\s) (?!\W) (?<=[^a]) (?<!\D)`.split(' ');

// V8 may find a match inside a surrogate pair, so the plain regex gets a character of one unit in its place.
const narrowed = (text) => text.replaceAll('😀', '☃');
const widened = (text) => text.replaceAll('☃', '😀');

function sourceOf(dice, depth = 0) {
  const piece = () => {
    if (dice.oneIn(5)) return dice.pick(ASSERTIONS);
    const atom =
      depth < 2 && dice.oneIn(5) ? `(${dice.pick(['', '?:'])}${sourceOf(dice, depth + 1)})` : dice.pick(ATOMS);
    return atom + dice.pick(['', '', '', '*', '+', '?', '*?', '{2}']);
  };
  return dice.list(dice.oneIn(4) ? 2 : 1, () => dice.list(dice.below(4), piece).join('')).join('|');
}

const requiredBy = (regex) => requiredTexts(treeOf(regex), regex.ignoreCase);

test.each([
  ['^(?=.*shop)(?=.*js)', ['shop']],
  ['\\.(png|jpe?g)$', ['png', 'jp']],
  ['id=(?<id>user\\d+)|none', ['user', 'none']],
  ['(?!shop)ab', ['ab']],
  ['(shop)?\\d', []],
  ['(shop|)\\d', []],
])('%s is searched for by %j', (source, texts) => expect(requiredBy(new RegExp(source, 'u'))).toEqual(texts));

test('searches for no text among thousands of groups', () =>
  expect(requiredBy(new RegExp(`${'(?:'.repeat(6000)}ab${')'.repeat(6000)}`, 'u'))).toEqual([]));

test('searches only for texts that a matching cell must have', () =>
  rolls(3000, (dice) => {
    const sequence = (depth) => dice.list(1 + dice.below(3), () => piece(depth)).join('');
    const choice = (depth) => dice.list(dice.oneIn(3) ? 2 : 1, () => sequence(depth)).join('|');
    const times = () => dice.pick(['', '', '', '+', '?', '*', '+?', '{0,1}']);
    function piece(depth) {
      if (depth > 1 || !dice.oneIn(3)) return dice.pick(['a', 'ab', 'ba', 'bb', '.', '\\(', '[|)]']) + times();
      const opening = dice.pick(['(', '(?:', '(?=', '(?!', '(?<=', '(?<!']);
      return `${opening}${choice(depth + 1)})${/[=!]/.test(opening) ? '' : times()}`;
    }
    const regex = new RegExp(choice(0), 'u');
    const texts = requiredBy(regex);
    const cells = dice.list(20, () => dice.list(dice.below(7), () => dice.pick([...'aabb(|'])).join(''));
    const isMissed = (cell) => texts.length > 0 && regex.test(cell) && !texts.some((text) => cell.includes(text));
    expect(cells.filter(isMissed), `${regex}`).toEqual([]);
  }));

test('finds a match in the same cells without an opening wildcard', () =>
  rolls(300, (dice) => {
    const regex = new RegExp(dice.pick(['.*', '.*?']) + sourceOf(dice), 'u');
    const cells = dice.list(25, () => dice.list(dice.below(7), () => dice.pick([...'aab1 \n'])).join(''));
    const shorter = new RegExp(withoutOpeningWildcard(regex.source), 'u');
    expect(shorter.source).not.toBe(regex.source);
    expect(cells.filter((cell) => shorter.test(cell) !== regex.test(cell))).toEqual([]);
  }));

test('tests, extracts and replaces as a regex does in each cell', () =>
  rolls(600, (dice) =>
    withScratch(() => {
      const source = sourceOf(dice);
      const regex = new RegExp(
        /\((?!\?)/.test(source) && dice.oneIn(3) ? `${source}\\1` : source,
        dice.pick(['u', 'iu']),
      );
      const alphabet = [...dice.pick(['aabA1 -', 'aB\u017f\u212a É', 'aBé ', 'ab1 é😀', 'ab \n\r\u2028…'])];
      const cells = dice.list(dice.oneIn(150) ? 4500 : 25, () =>
        dice.list(dice.below(7), () => dice.pick(alphabet)).join(''),
      );
      const fresh = dice.pick(['', '<$&>', '$1', "$'", '\n', '\r']);
      const [column, whole] = [packed(cells), new ColumnRegex(regex)];
      const plain = new RegExp(narrowed(regex.source), regex.flags);
      const extracted = (cell) => widened(plain.exec(narrowed(cell))?.slice(0, 2).at(-1) ?? '');
      const replaced = (cell) => widened(narrowed(cell).replace(new RegExp(plain, `${plain.flags}g`), fresh));
      expect([...whole.test(column).values], `${regex}`).toEqual(cells.map((cell) => 2 * plain.test(narrowed(cell))));
      expect(whole.extract(column).strings(), `${regex}`).toEqual(cells.map(extracted));
      expect(whole.replace(column, fresh).strings(), `${regex}`).toEqual(cells.map(replaced));
    }),
  ));
