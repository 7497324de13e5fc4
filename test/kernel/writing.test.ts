// What the kernel writes for an output format is what the plain rule for one cell gives.
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { visible } from '../../src/base/text.js';
import { jsonOf } from '../../src/columns/json/cells.js';
import { compactJson, jsonArrays, jsonValues, strictRecords } from '../../src/columns/json/writing.js';
import { CellType, Texts } from '../../src/columns/texts/texts.js';
import { guarded } from '../../src/formats/csv/formula-guard.js';
import { widthsOf } from '../../src/formats/table/column-widths.js';
import { printerOf } from '../../src/formats/writers.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

const textsOf = (dice, pieces, most) =>
  dice.list(200, () => dice.list(dice.below(most + 1), () => dice.pick(pieces)).join(''));
const checks = (name, runs, check) => test(name, () => rolls(runs, (dice) => withScratch(() => check(dice))));

checks('writes cells as JSON', 30, (dice) => {
  const words = [...'a"\\/é\x7f\0\b\t\n\v\f\r\x1b\x1f', 'sixteen and more'];
  const cells = textsOf(dice, dice.pick([words, ['-', '0', '12', '.', 'e', 'Infinity', 'NaN']]), dice.pick([3, 30]));
  const types = Uint8Array.from(cells, () => dice.pick([CellType.Text, CellType.Loose]));
  const expected = cells.map((cell, row) => jsonOf(cell, types[row]));
  const column = packed(cells).typed(types);
  expect(jsonValues(column).strings()).toEqual(expected);
  expect(jsonArrays(column, Int32Array.of(0, cells.length)).strings()).toEqual(['[]', `[${expected.join(',')}]`]);
});

checks('drops only the white space between tokens', 20, (dice) => {
  const letters = dice.pick(['a "\\\né', 'a  NI:é']);
  const records = textsOf(dice, [...letters], dice.pick([8, 50])).map((text) => ({ [text]: [text, 1, { text }] }));
  const spaced = records.map((record) => JSON.stringify(record, null, dice.pick(['', ' ', '\t', '\r'])));
  expect(compactJson(packed(spaced)).strings()).toEqual(records.map((record) => JSON.stringify(record)));
});

test('makes NaN null and an infinity a string', () =>
  withScratch(() => {
    const records = packed(['{"N": [NaN,-NaN, "NaN"], "I\\"":-Infinity,"c":Infinity}', '[NaN]']);
    expect(strictRecords(records).strings()).toEqual([
      '{"N":[null,null,"NaN"],"I\\"":"-Infinity","c":"Infinity"}',
      '[null]',
    ]);
  }));

checks('guards and quotes CSV and TSV cells', 100, (dice) => {
  const [writer, delimiter, others] = dice.pick([
    ['csv', ',', /(?<=[;\t])/],
    ['tsv', '\t', /(?<=[;,])/],
  ]);
  const common = [...'-+@-+@ 1A1(é,;\t', dice.pick([...'=|!&*^_.e"\n\r\u00a0\ufeff\u3000$/Ж'])];
  const cells = textsOf(dice, common, dice.pick([3, 6, 12]));
  const expected = cells.map((cell) => {
    const safe = guarded(cell, others);
    const isQuoted = (safe !== cell && others.test(cell)) || new RegExp(`[${delimiter}"\r\n]|^[ \t]|[ \t]$`).test(safe);
    return `${isQuoted ? `"${safe.replaceAll('"', '""')}"` : safe}${delimiter}x\n`;
  });
  const linesOf = printerOf({ writer, headings: [], settings: { isRaw: false } }, () => {});
  const lines = linesOf({ columns: [packed(cells), Texts.filled(cells.length, 'x')] });
  expect(Texts.ofSpans(lines).strings()).toEqual(expected);
});

const SCRIPTS = [
  'aé東ｶ\uff9e€ \u0301\u200b\xad',
  '#1👍🏽❤👩💻🇩🇪\u200d\ufe0f\u20e3 ',
  'हिन्दीष\u093c \u0d4e\u0600',
  '가각\u1100\u1161\u11a8a',
  'กำุ่เ \u2067',
].map((each) => [...each]);

checks('measures texts as the library does', 15, (dice) => {
  const cells = textsOf(dice, dice.pick(SCRIPTS), 8).map(visible);
  expect([...widthsOf(packed(cells))]).toEqual(cells.map((cell) => stringWidth(cell)));
});
