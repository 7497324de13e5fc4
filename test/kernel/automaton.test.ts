// A regex's automaton matches the cells that V8 does, in one pass.
import { expect, test } from 'vitest';
import { Automaton } from '../../src/columns/regex/automaton/automaton.js';
import { Graph, TooIntricate } from '../../src/columns/regex/automaton/graph.js';
import { ColumnRegex } from '../../src/columns/regex/column-regex.js';
import { Reach } from '../../src/columns/regex/reach.js';
import { treeOf } from '../../src/columns/regex/tree.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

const ATOMS = String.raw`a a b b k s é 東 . \w \W \s \d \0 \n [^a] [a-é] [^] [] \p{Lu} \u{e9} \.`.split(' ');
const EDGES = ['^', '$', '\\b', '\\B'];
const TIMES = ['', '', '', '', '*', '+', '?', '*?', '{2}', '{0}', '{1,3}', '{2,}'];

function automatonOf(regex) {
  const automaton = new Automaton(new Graph(treeOf(regex)), regex.flags);
  return { test: (cells) => automaton.run(cells).truths };
}

const matched = (tester, cells) => withScratch(() => Array.from(tester.test(packed(cells)).values, (is) => is === 2));

function sourceOf(dice, depth = 0) {
  const piece = () => {
    if (dice.oneIn(7)) return dice.pick(EDGES);
    if (depth > 1 || !dice.oneIn(3)) return dice.pick(ATOMS) + dice.pick(TIMES);
    const opening = dice.pick(['(', '(?:', '(?=', '(?!']);
    return `${opening}${sourceOf(dice, depth + 1)})${/[=!]/.test(opening) ? '' : dice.pick(TIMES)}`;
  };
  return dice.list(dice.oneIn(4) ? 2 : 1, () => dice.list(dice.below(4), piece).join('')).join('|');
}

test('matches the cells that V8 does', () =>
  rolls(3000, (dice) => {
    const source = `${dice.pick(['', '^'])}(?:${sourceOf(dice)})${dice.pick(['', '$'])}`;
    const regex = new RegExp(source, dice.pick(['u', 'iu']));
    const alphabet = [...dice.pick(['ab', 'aabA1 .', 'aS\u017f\u212a Éé', 'ab東é\n\0\u2028'])];
    const automaton = automatonOf(regex);
    for (const longest of [4, 11]) {
      const cells = dice.list(40, () => dice.list(dice.below(longest), () => dice.pick(alphabet)).join(''));
      expect(matched(automaton, cells), `${regex}`).toEqual(cells.map((cell) => regex.test(cell)));
    }
  }));

test('a regex that is tied to an end finds in the part within its reach what it would in all', () =>
  rolls(1500, (dice) => {
    const body = `(?:${sourceOf(dice)})(?:${sourceOf(dice, 2)})`;
    const regex = new RegExp(dice.oneIn(2) ? `^${body}` : `${body}$`, dice.pick(['u', 'iu']));
    const alphabet = [...dice.pick(['aaaaab', 'aabA1 .', 'aaaéé東\n'])];
    const cells = dice.list(40, () => dice.list(dice.below(20), () => dice.pick(alphabet)).join(''));
    const parts = withScratch(() => new Reach(treeOf(regex), regex.flags).cut(packed(cells)).strings());
    const matchesIn = (texts) => texts.map((text) => regex.exec(text)?.slice());
    expect(matchesIn(parts), `${regex}`).toEqual(matchesIn(cells));
    const replaced = withScratch(() => new ColumnRegex(regex).replace(packed(cells), '<$&>').strings());
    expect(replaced, `${regex}`).toEqual(
      cells.map((cell) => cell.replace(new RegExp(regex, `g${regex.flags}`), '<$&>')),
    );
  }));

test.each([
  [/^\w+/u, 'a long, '],
  [/(\S+) \S+$/u, 'of several wörds'],
])('%s is shown little more than it can match', (regex, part) => {
  const cut = () => new Reach(treeOf(regex), regex.flags).cut(packed(['a long, long text of several wörds'])).strings();
  expect(withScratch(cut)).toEqual([part]);
});

test.each([/^ab.*é$/u, /b+é$/u, /\ba.*\bb.*é/u, /^(?!.*bbb)(?=.*é)/u])('%s reads cells of any length', (regex) =>
  rolls(3, (dice) => {
    const cells = dice.list(1000, () => dice.list(dice.below(70), () => dice.pick([...'aaabbé '])).join(''));
    const expected = cells.map((cell) => regex.test(cell));
    expect(new Set(expected).size).toBe(2);
    expect(matched(automatonOf(regex), cells)).toEqual(expected);
  }),
);

test.each(['^😀$', '^\\ud83d\\ude00$', '^\\u{1f600}$', '^[^a]$'])('%s takes a character of four bytes', (source) =>
  expect(matched(automatonOf(new RegExp(source, 'u')), ['😀', '😀😀', 'a', ''])).toEqual([true, false, false, false]),
);

test('meets thousands of characters in one batch', () => {
  const cells = Array.from({ length: 20_000 }, (_, index) => `a${String.fromCodePoint(0x100 + index)}`);
  expect(matched(automatonOf(/a\p{L}/u), cells)).toEqual(cells.map((cell) => /a\p{L}/u.test(cell)));
});

const HAN = Array.from({ length: 200 }, (_, index) => String.fromCodePoint(0x4e00 + index));

test.each([
  ['looks behind', /(?<!a)b{9}/u],
  ['refers to a group', /(a+)b\1b\1b\1/u],
  ['has too many states', /a[ab]{15}$|東/u],
  ['has too many pieces', /a{9}|b{100000}/u],
  ['tells too many characters apart', new RegExp(HAN.slice(10).join('|'), 'u')],
])('leaves to V8 a regex that %s', (_, regex) =>
  rolls(1, (dice) => {
    const cells = [...dice.list(2000, () => dice.list(40, () => dice.pick([...'ab'])).join('')), ...HAN];
    expect(() => matched(automatonOf(regex), cells)).toThrow(TooIntricate);
    expect(matched(new ColumnRegex(regex), cells)).toEqual(cells.map((cell) => regex.test(cell)));
  }),
);

test('answers where V8 would try every way to cut a text into words', () =>
  withScratch(() => {
    const cells = [...Array(9).fill('some words'), `${'word'.repeat(30)}!`];
    const regex = new ColumnRegex(/^(\w+ ?)*$/u);
    expect(matched(regex, cells).slice(-2)).toEqual([true, false]);
    expect(regex.extract(packed(cells)).strings().slice(-2)).toEqual(['words', '']);
    expect(regex.replace(packed(cells), '$1').strings().slice(-2)).toEqual(['words', cells.at(-1)]);
  }));
