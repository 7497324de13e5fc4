// Small files that are read end to end give what they give one by one, which is how one thread reads them.
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { stretchesOf } from '../../src/runtime/reading/joined-files.js';
import { rolls } from '../kernel/dice.js';
import { write } from '../support/folder.js';
import { asIfLarge, rowsOf } from '../support/library.js';

const FILES = 80;

const FORMS = {
  lines: (records) => records.map((record) => `${JSON.stringify(record)}\n`).join(''),
  unended: (records) => records.map((record) => JSON.stringify(record)).join('\r\n'),
  pretty: (records) => records.map((record) => JSON.stringify(record, null, 1)).join('\n'),
  array: (records) => JSON.stringify(records),
  packed: (records) => gzipSync(FORMS.lines(records)),
};

/** Each is in one file of a folder, in place of its text or of some members of its last record. */
const ODDITIES = {
  nothing: {},
  'an empty file': '',
  'a cut record': '{"k":"a","v":1}\n{"k":{"a":1}',
  'a wrapper': '{"items":[{"k":"a","v":1}]}',
  'a total': { k: '(total)', j: '(total)' },
  'a decimal comma': { v: '1.200,5' },
  'a number that reads two ways': { v: '1,200' },
  'a word for a number': { v: 'many' },
  'a currency': { v: '$5' },
  'a day and a month': { t: '25/03/2024 10:00' },
  'another offset': { t: '2024-03-01T10:00:00+02:00' },
};

function folderOf(dice, oddity) {
  const recordOf = () => ({
    k: dice.pick(['a', 'b', 7, null]),
    v: dice.pick([1, 2.125, '3', '4.5', null]),
    t: `2024-03-0${1 + dice.below(9)}T10:00:00Z`,
  });
  const [usual, odd] = [dice.pick(['lines', 'unended', 'pretty', 'packed']), 1 + dice.below(FILES - 1)];
  return dice.list(FILES, (index) => {
    const records = dice.list(1 + dice.below(4), recordOf);
    if (index === odd) Object.assign(records.at(-1), typeof oddity === 'string' ? {} : oddity);
    const text = FORMS[dice.oneIn(15) ? dice.pick(Object.keys(FORMS)) : usual](records);
    return write(
      `${dice.oneIn(30) ? 'day=1' : 'all'}/${index}.json`,
      index === odd && typeof oddity === 'string' ? oddity : text,
    );
  });
}

async function outcomeOf(options) {
  const notices = [];
  const rows = await rowsOf({ ...options, onNotice: (notice) => notices.push(notice) }).catch(({ message }) => message);
  return { rows, notices };
}

async function expectAlike(options) {
  expect(await outcomeOf({ ...options, ...asIfLarge() })).toEqual(await outcomeOf({ ...options, threads: 1 }));
}

test.each(Object.entries(ODDITIES))('a folder with %s', (_, oddity) =>
  rolls(1, async (dice) => {
    const options = { aggregates: 'sum(v), collect(v), last(t)', key: 'k,hour(t)', files: folderOf(dice, oddity) };
    for (const skipBad of [false, true]) await expectAlike({ ...options, skipBad });
  }),
);

test.each(['file()', 'day'])('each row keeps its %s', (key) =>
  rolls(1, (dice) => expectAlike({ aggregates: 'count()', key, files: folderOf(dice, {}) })),
);

test('only whole files of one form, in folders that give no column, are joined', () => {
  const fileOf = ([name, text, size = text.length]) => ({ input: { name, head: Buffer.from(text), size } });
  const files = [
    ['a.json', '{"a":1}'],
    ['b.json', '{"a":1}\n{"a":2}\n'],
    ['c.json', '{\n "a": 1\n}'],
    ['d.json', '{\n "a": 2\n}'],
    ['e.json', '[{"a":1}]'],
    ['f.json', '{"a":1}', 5000],
    ['x=1/g.json', '{"a":1}'],
    ['h.json', '{"a":1}'],
    ['i.csv', 'a\n1\n'],
  ];
  const stretches = stretchesOf(files.map(fileOf), { options: {} });
  expect(stretches.map(({ files: own }) => own.map(({ input }) => input.name[0]).join(''))).toEqual([
    'ab',
    'cd',
    ...'efxhi',
  ]);
});
