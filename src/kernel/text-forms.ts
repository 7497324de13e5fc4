// The forms that a text can be brought to. The kernel does so by characters, and these have the last word.
import { canonical } from '../base/text.js';
import { TextForm } from './bindings.generated.js';

export const TEXT_FORMS: Record<TextForm, (text: string) => string> = {
  [TextForm.Composed]: (text) => text.normalize('NFC'),
  [TextForm.Lower]: (text) => text.normalize('NFC').toLowerCase(),
  [TextForm.Upper]: (text) => text.normalize('NFC').toUpperCase(),
  [TextForm.Folded]: (text) => canonical(text.normalize('NFC'), true),
};

let joiners: RegExp | undefined;

/** What a character becomes in a form, unless that depends on the characters around it. */
export function characterIn(form: TextForm, codePoint: number): string | undefined {
  // Beside marks, only the vowels and finals of Hangul and the vowel signs of Kirat Rai join what is before them.
  joiners ??= new RegExp(String.raw`[\p{M}\u1160-\u11ff\u{16d63}-\u{16d6a}]`, 'u');
  const character = String.fromCodePoint(Math.min(codePoint, 0x10ffff));
  if (joiners.test(character) || character.normalize('NFC') !== character) return undefined;
  // A sigma has another form at the end of a word.
  const inForm = TEXT_FORMS[form];
  return inForm(`a${character}`) === inForm('a') + inForm(character) ? inForm(character) : undefined;
}
