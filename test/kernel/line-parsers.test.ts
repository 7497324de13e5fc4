// The kernel's scanners of line formats, against regular expressions that say the same.
import { describe, expect, test } from 'vitest';
import { pairsOf } from '../../src/formats/logfmt/pairs.js';
import { readFileSync } from 'node:fs';
import { pathOf, write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';
import { rolls } from './dice.js';

const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`;
const ENTRY = new RegExp(
  String.raw`^(\S+)\s(?:-\s([^[]+)|\S*\s([^\s[]+))\s\[([^\]]*)\] ${QUOTED} (\d+|-) (\d+|-)(?=\s|$)` +
    String.raw`(?: ${QUOTED}(?: ${QUOTED}|(?! "))|(?! "))`,
);
const SINGLY = String.raw`'(?:[^'\\]|\\.)*'(?=\s|$)`;
const PAIRS = new RegExp(
  String.raw`^(?:\s*(?:${QUOTED}|(?=[^\s"]))[^\s=]*(?:=(?:${QUOTED}|${SINGLY}|(?!"|${SINGLY})\S*))?(?=\s|$))*\s*$`,
);

const word = (dice) => dice.pick(['a', 'é語', 'some-long-word-of-over-16-bytes', '7', 'x=y']);
const phrase = (dice) => dice.list(dice.below(4), () => dice.pick([word(dice), ' ', '\\"', '\\\\', '\\x'])).join('');
const logged = (dice) => dice.pick([word(dice), `"${phrase(dice)}"`, `'${word(dice)} \\${word(dice)}'`]);
const unescaped = (text = '') => pairsOf(`a="${text}"`)[0][1];

const FORMATS = [
  {
    options: { from: 'access' },
    key: 'ip,time,status,bytes,referer,agent',
    line: (dice) =>
      `${word(dice)} - bo [${word(dice)}] "GET /${phrase(dice)} HTTP/1.1" 200 5 "${phrase(dice)}" "${phrase(dice)}"`,
    cells(line) {
      const [whole, ip, , , time, , status, bytes, referer, agent] = ENTRY.exec(line) ?? [];
      return (
        whole && [ip, time, status, bytes, unescaped(referer), unescaped(agent)].map((cell) => cell.replace(/^-$/, ''))
      );
    },
  },
  {
    options: { from: 'logfmt' },
    first: 'a=1 b=2',
    key: 'a,b',
    line: (dice) => dice.list(1 + dice.below(3), () => `${dice.pick(['a', 'b', 'ab'])}=${logged(dice)}`).join(' '),
    cells(line) {
      const pairs = pairsOf(line);
      const values = ['a', 'b'].map((name) => [
        ...new Set(pairs.filter(([key]) => key === name).map(([, value]) => value)),
      ]);
      const isGood = PAIRS.test(line) && pairs.length > 0 && values.every(({ length }) => length < 2);
      return isGood && values.map(([value = '']) => value);
    },
  },
  {
    options: { from: 'aligned', header: false, columns: ['a', 'b', 'c'], skip: 0, footer: 0, totalRows: 'keep' },
    key: 'a,b,c',
    line: (dice) => dice.list(3 + dice.below(2), () => dice.pick([' ', '   ', '\t']) + word(dice)).join(''),
    cells: (line) => /^\s*(\S+)\s+(\S+)\s+(\S.*?)\s*$/.exec(line)?.slice(1),
  },
  {
    options: { pattern: String.raw`(?<a>\S+) (?<b>.*)!` },
    key: 'a,b',
    line: (dice) => `${word(dice)} ${phrase(dice)}!`,
    cells: (line) => /(\S+) (.*)!/.exec(line)?.slice(1),
  },
];

describe.each(FORMATS)('damaged lines under $options', ({ options, first = '', key, line, cells }) => {
  test('give the cells or the bad rows of the reference, at any partitioning', () =>
    rolls(12, async (dice) => {
      const damaged = () => (dice.oneIn(2) ? line(dice) : dice.damaged(line(dice), [...` \t"'\\=[]-7é`]));
      const lines = [first, ...dice.list(200, damaged)];
      const files = write('in.log', lines.map((text) => text + dice.pick(['\n', '\r\n'])).join(''));
      const engine = { partitions: 1 + dice.below(40), threads: 1, rejects: pathOf('bad.jsonl') };
      const rows = await rowsOf({ aggregates: 'count()', key, files, ...options, ...engine });

      const expected = new Map();
      const bad = [];
      lines.forEach((text, index) => {
        if (text.trim() === '') return;
        const found = cells(text);
        if (found) expected.set(found.join('\n'), (expected.get(found.join('\n')) ?? 0) + 1);
        else bad.push(`${index + 1}: ${text}`);
      });
      const rejects = readFileSync(engine.rejects, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((text) => JSON.parse(text));
      expect(rejects.map((reject) => `${reject.line}: ${reject.row}`)).toEqual(bad);
      expect(rows.map(({ count, ...keys }) => [Object.values(keys).join('\n'), Number(count)])).toEqual([...expected]);
    }));
});
