// Finds plain texts of which every match of a regex needs one, so that most cells can be ruled out by a quicker search.
import type { Tree } from './tree.js';

/** A search for more texts, or for shorter ones, saves too little. */
const MOST_TEXTS = 3;
const SHORTEST = 2;

/** A cell that the regex matches has one of these in it. There are none if no such texts are worth a search. */
export function requiredTexts(tree: Tree, ignoresCase: boolean): string[] {
  const texts = textsOf(tree, ignoresCase);
  return worthOf(texts) > 0 ? texts : [];
}

function textsOf(tree: Tree, ignoresCase: boolean): string[] {
  switch (tree.kind) {
    case 'sequence':
      return textsOfSequence(tree.parts, ignoresCase);
    case 'choice': {
      const alternatives = tree.parts.map((part) => textsOf(part, ignoresCase));
      return alternatives.some((texts) => texts.length === 0) ? [] : [...new Set(alternatives.flat())];
    }
    case 'repeat':
      return tree.least > 0 ? textsOf(tree.body, ignoresCase) : [];
    case 'lookahead':
      return tree.isNegated ? [] : textsOf(tree.body, ignoresCase);
    default:
      return [];
  }
}

/** All parts of a sequence must match, so it gives the texts of the most telling one. */
function textsOfSequence(parts: Tree[], ignoresCase: boolean): string[] {
  const options: string[][] = [];
  let run = '';
  for (const part of parts) {
    const character = part.kind === 'atom' ? characterOf(part.source, ignoresCase) : undefined;
    if (character === undefined) options.push([run], textsOf(part, ignoresCase));
    run = character === undefined ? '' : run + character;
  }
  return [...options, [run]].reduce((best, texts) => (worthOf(texts) > worthOf(best) ? texts : best), []);
}

function worthOf(texts: string[]): number {
  if (texts.length === 0 || texts.length > MOST_TEXTS) return 0;
  const shortest = Math.min(...texts.map(({ length }) => length));
  return shortest < SHORTEST ? 0 : shortest / texts.length;
}

/** The one character that an atom matches, if it is plain. */
function characterOf(atom: string, ignoresCase: boolean): string | undefined {
  if (/^\\x[2-7]/.test(atom)) return characterOf(`\\${String.fromCharCode(parseInt(atom.slice(2), 16))}`, ignoresCase);
  const [, escaped, bare] = /^(?:\\(\W)|([^.]))$/u.exec(atom) ?? [];
  const character = escaped ?? bare;
  return ignoresCase && !/^[ -@]$/.test(character) ? undefined : character;
}
