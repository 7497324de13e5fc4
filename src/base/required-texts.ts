// Finds plain texts of which every match of a regex needs one, so that most cells can be ruled out by a quicker search.
import { TOKEN } from './regex-parts.js';

/** A search for more texts, or for shorter ones, saves too little. */
const MOST_TEXTS = 6;
const SHORTEST = 2;
/** More could lie too deep for the stack. */
const MOST_GROUPS = 500;

const OPENING = /\((?:\?(?:<?[=!]|<[^>]*>|[\w-]*:))?/;
const TOKEN_OR_OPENING = new RegExp(`${OPENING.source}|${TOKEN.source}`, TOKEN.flags);
/** What a negative lookaround holds need not be there, and a group with flags may match it in another case. */
const UNSURE_OPENING = /!$|[\w-]:$/;
const MAY_SKIP = /^[*?{]/;

/** A cell that the regex matches has one of these in it. There are none if no such texts are worth a search. */
export function requiredTexts({ source, ignoreCase }: RegExp): string[] {
  const tokens = source.match(TOKEN_OR_OPENING)!.reverse();
  if (tokens.filter((token) => token === ')').length > MOST_GROUPS) return [];
  const texts = textsOfGroup(tokens, ignoreCase);
  return worthOf(texts) > 0 ? texts : [];
}

/** Takes the tokens, of which the next is the last, up to the group's closing bracket. */
function textsOfGroup(tokens: string[], ignoresCase: boolean): string[] {
  const alternatives: string[][] = [];
  do alternatives.push(textsOfSequence(tokens, ignoresCase));
  while (tokens.pop() === '|');
  return alternatives.some((texts) => texts.length === 0) ? [] : [...new Set(alternatives.flat())];
}

/** All parts of a sequence must match, so it gives the texts of the most telling one. */
function textsOfSequence(tokens: string[], ignoresCase: boolean): string[] {
  const parts: string[][] = [];
  let run = '';
  while (tokens.length > 0 && tokens.at(-1) !== '|' && tokens.at(-1) !== ')') {
    const token = tokens.pop()!;
    const inner = token.startsWith('(') ? textsOfGroup(tokens, ignoresCase) : [];
    const isNeeded = !MAY_SKIP.test(tokens.at(-1) ?? '');
    const character = isNeeded ? characterOf(token, ignoresCase) : undefined;
    if (character === undefined) parts.push([run], isNeeded && !UNSURE_OPENING.test(token) ? inner : []);
    run = character === undefined ? '' : run + character;
  }
  return [...parts, [run]].reduce((best, texts) => (worthOf(texts) > worthOf(best) ? texts : best), []);
}

function worthOf(texts: string[]): number {
  if (texts.length === 0 || texts.length > MOST_TEXTS) return 0;
  const shortest = Math.min(...texts.map(({ length }) => length));
  return shortest < SHORTEST ? 0 : shortest / texts.length;
}

/** The one character that a token matches, if it is plain. */
function characterOf(token: string, ignoresCase: boolean): string | undefined {
  if (/^\\x[2-7]/.test(token))
    return characterOf(`\\${String.fromCharCode(parseInt(token.slice(2), 16))}`, ignoresCase);
  const [, escaped, bare] = /^(?:\\(\W)|([^\\^$.*+?()[{|]))$/u.exec(token) ?? [];
  const character = escaped ?? bare;
  return ignoresCase && !/^[ -@]$/.test(character) ? undefined : character;
}
