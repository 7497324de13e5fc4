import { messageOf, usageError } from './errors.js';

/** A user's regular expression, in Unicode mode, with the spellings that other tools allow. */
export function regexOf(source: string, flags = ''): RegExp {
  // Unicode mode refuses a needless escape such as \- or \", which other tools take for the character itself.
  const spelt = source.replace(/\\(.)|\(\?P</gs, (token, character?: string) => {
    if (character === undefined) return '(?<';
    return /[ -,:-@_`~-]/.test(character) ? `\\x${character.charCodeAt(0).toString(16)}` : token;
  });
  if (/\[:\w+:\]/.test(spelt)) throw usageError('a regex here has no [:classes:]', String.raw`use \d, \s, \w or \p{L}`);
  if (spelt.startsWith('(?i)')) throw usageError('a regex here has no (?i)', '--ignore-case does that, for keys too');
  try {
    return new RegExp(spelt, `u${flags}`);
  } catch (error) {
    throw usageError(`the regex is not valid: ${messageOf(error).split(': ').at(-1)}`);
  }
}
