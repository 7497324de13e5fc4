// The kernel's functions of text give what JavaScript's strings do.
import { expect, test } from 'vitest';
import { compareText } from '../../src/base/text.js';
import { MemberSet } from '../../src/columns/member-set.js';
import { Numbers } from '../../src/columns/numbers/numbers.js';
import { inForm, TextForm } from '../../src/columns/texts/forms.js';
import { compareTexts, lengthsOf, partsAt, replaced, substrings } from '../../src/columns/texts/operations.js';
import { testTexts, TextTest, trimmed } from '../../src/columns/texts/operations.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { TEXT_FORMS } from '../../src/kernel/text-forms.js';
import { rolls } from './dice.js';
import { packed } from './packed.js';

const ALPHABETS = [
  'ab',
  'aAzZ@[`{ \t',
  'aé\u00a0\u2003\u3000\ufeff😀 ',
  'aeßİıΣσςǅŉΐﬃ\u212a.\u0301\u0323\u0345\0',
  'ΣΣΣΟόΆϏ -,1.’a',
  'ab\u1100가\u1161\u11a8東タ\u3099िन',
  'नि्\u093cกุ่\u05b8\u0e38ا\u0654\u064e\ufe0f',
].map((each) => [...each]);
const textOf = (dice, alphabet, most) => dice.list(dice.below(most + 1), () => dice.pick(alphabet)).join('');

function agrees(name, operate, plain) {
  test(name, () =>
    rolls(50, (dice) =>
      withScratch(() => {
        const alphabet = dice.pick(ALPHABETS);
        const rows = dice.list(120, () => {
          const [text, other] = [
            textOf(dice, alphabet, dice.pick([3, 50])),
            textOf(dice, alphabet, dice.pick([2, 4, 30])),
          ];
          const part = dice.oneIn(3) ? [...text].slice(dice.below(2), 40).join('') : other;
          return { text, part, other, start: dice.below(17) - 8, count: dice.below(12) - 1 };
        });
        const texts = (name) => packed(rows.map((row) => row[name]));
        const numbers = (name) => new Numbers(Float64Array.from(rows, (row) => row[name]));
        const result = operate({
          text: texts('text'),
          part: texts('part'),
          other: texts('other'),
          start: numbers('start'),
          count: numbers('count'),
        });
        const found = result.type === 'text' ? result.strings() : [...(result.units ?? result.values)];
        expect(found).toEqual(rows.map(plain));
      }),
    ),
  );
}

for (const [name, form] of Object.entries(TextForm))
  agrees(
    `brings text to the form ${name}`,
    ({ text }) => inForm(text, form),
    ({ text }) => TEXT_FORMS[form](text),
  );

for (const [name, holds] of Object.entries({
  Equals: (text, part) => text === part,
  Contains: (text, part) => text.includes(part),
  StartsWith: (text, part) => text.startsWith(part),
  EndsWith: (text, part) => text.endsWith(part),
})) {
  agrees(
    `tests ${name}`,
    ({ text, part }) => testTexts(TextTest[name], text, part),
    ({ text, part }) => 2 * holds(text, part),
  );
}

agrees(
  'orders',
  ({ text, part }) => compareTexts(text, part, [0, 1, 2]),
  ({ text, part }) => 1 + Math.sign(compareText(text, part)),
);
agrees(
  'measures',
  ({ text }) => lengthsOf(text),
  ({ text }) => [...text].length || NaN,
);
agrees(
  'trims',
  ({ text }) => trimmed(text),
  ({ text }) => text.trim(),
);
agrees(
  'cuts',
  ({ text, start, count }) => substrings(text, start, count),
  ({ text, start, count }) => {
    const from = start < 0 ? [...text].length + start : start - 1;
    return [...text].slice(Math.max(from, 0), Math.max(from + count, 0)).join('');
  },
);
agrees(
  'splits',
  ({ text, part, start }) => partsAt(text, part, start),
  ({ text, part, start }) => ((part && start && text.split(part).at(start > 0 ? start - 1 : start)) || '').trim(),
);
agrees(
  'replaces',
  ({ text, part, other }) => replaced(text, part, other),
  ({ text, part, other }) => (part ? text.split(part).join(other) : text),
);

test('finds the members of a set, and nothing else', () =>
  rolls(30, (dice) =>
    withScratch(() => {
      const [members, cells] = [1 + dice.below(500), 300].map((count) =>
        dice.list(count, () => textOf(dice, 'ab', dice.pick([8, 40]))),
      );
      expect([...new MemberSet(members).has(packed(cells)).values]).toEqual(
        cells.map((cell) => 2 * members.includes(cell)),
      );
    }),
  ));

test('knows every character that NFC joins to the one before it', () =>
  withScratch(() => {
    const pairs = [];
    for (let point = 0xc0; point < 0x20000; point++) {
      const parts = [...String.fromCodePoint(point).normalize('NFD')];
      if (parts.length > 1) pairs.push(parts.slice(0, -1).join('').normalize('NFC') + parts.at(-1));
    }
    expect(inForm(packed(pairs), TextForm.Composed).strings()).toEqual(pairs.map((pair) => pair.normalize('NFC')));
  }));
