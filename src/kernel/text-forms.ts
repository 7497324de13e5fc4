// The forms that a text can be brought to. The kernel does so by characters, and these have the last word.
import { canonical } from '../base/text.js';
import { TextForm } from './bindings.generated.js';

export const TEXT_FORMS: Record<TextForm, (text: string) => string> = {
  [TextForm.Composed]: (text) => text.normalize('NFC'),
  [TextForm.Lower]: (text) => text.normalize('NFC').toLowerCase(),
  [TextForm.Upper]: (text) => text.normalize('NFC').toUpperCase(),
  [TextForm.Folded]: (text) => canonical(text.normalize('NFC'), true),
};

/** What a character becomes in a form, unless that depends on the characters around it. */
export function characterIn(form: TextForm, codePoint: number): string | undefined {
  const character = String.fromCodePoint(Math.min(codePoint, 0x10ffff));
  if (mayJoin(character.normalize('NFD').codePointAt(0)!) || character.normalize('NFC') !== character) return undefined;
  // A sigma has another form at the end of a word.
  const inForm = TEXT_FORMS[form];
  return inForm(`a${character}`) === inForm('a') + inForm(character) ? inForm(character) : undefined;
}

/** Whether it is a mark that NFC puts in order with its neighbours. No mark goes after U+0345. */
export function isOrderedMark(character: string): boolean {
  return `\u0345${character}`.normalize('NFD').charAt(0) !== '\u0345';
}

const joinersOfPage = new Map<number, Set<string>>();

/** Beside the general accents and Hangul's vowels and finals, a character joins only those of its own script, which lie near it. */
function mayJoin(codePoint: number): boolean {
  const page = codePoint >> 8;
  if ((codePoint >= 0x300 && codePoint < 0x370) || (codePoint > 0x1160 && codePoint < 0x1200)) return true;
  if (!joinersOfPage.has(page)) {
    const characters = String.fromCodePoint(...Array.from({ length: 256 }, (_, index) => (page << 8) + index));
    const composites = characters.normalize('NFD') === characters ? [] : [...characters];
    joinersOfPage.set(page, new Set(composites.flatMap((each) => [...each.normalize('NFD')].slice(1))));
  }
  return joinersOfPage.get(page)!.has(String.fromCodePoint(codePoint));
}
