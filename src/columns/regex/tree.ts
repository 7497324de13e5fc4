// A regex as a tree, which tells what it matches but not which match comes first. V8 has found the source valid.
import { TOKEN } from './sources.js';

export type Tree =
  /** An atom matches one character, and an edge is `^`, `$`, `\b` or `\B`. */
  | { kind: 'atom' | 'edge'; source: string }
  | { kind: 'sequence' | 'choice'; parts: Tree[] }
  | { kind: 'repeat'; body: Tree; least: number; most: number }
  | { kind: 'lookahead'; body: Tree; isNegated: boolean }
  /** A lookbehind, a reference to a group, or a group with flags. */
  | { kind: 'opaque' };

const OPAQUE: Tree = { kind: 'opaque' };
/** More could lie too deep for the stack. */
const MOST_GROUPS = 500;

const OPENING = /\((?:\?(?:<?[=!]|<[^>]*>|[\w-]*:))?/;
const TOKEN_OR_OPENING = new RegExp(`${OPENING.source}|${TOKEN.source}`, TOKEN.flags);
const COUNTS: Record<string, string> = { '*': '{0,}', '+': '{1,}', '?': '{0,1}' };

export function treeOf({ source }: RegExp): Tree {
  const tokens = source.match(TOKEN_OR_OPENING)!.reverse();
  return tokens.filter((token) => token === ')').length > MOST_GROUPS ? OPAQUE : choiceOf(tokens);
}

/** Whether `test` holds for the tree or for any part of it. */
export function hasPart(tree: Tree, test: (part: Tree) => boolean): boolean {
  const parts = 'parts' in tree ? tree.parts : 'body' in tree ? [tree.body] : [];
  return test(tree) || parts.some((part) => hasPart(part, test));
}

/** Takes the tokens, of which the next is the last, up to the group's closing bracket. */
function choiceOf(tokens: string[]): Tree {
  const parts: Tree[] = [];
  do parts.push(sequenceOf(tokens));
  while (tokens.pop() === '|');
  return parts.length === 1 ? parts[0] : { kind: 'choice', parts };
}

function sequenceOf(tokens: string[]): Tree {
  const parts: Tree[] = [];
  while (tokens.length > 0 && tokens.at(-1) !== '|' && tokens.at(-1) !== ')') {
    const piece = pieceOf(tokens);
    parts.push(/^[*+?{]/.test(tokens.at(-1) ?? '') ? repeatOf(piece, tokens) : piece);
  }
  return { kind: 'sequence', parts };
}

function pieceOf(tokens: string[]): Tree {
  const source = tokens.pop()!;
  if (/^\\[1-9k]/.test(source)) return OPAQUE;
  if (!source.startsWith('(')) return { kind: /^(?:[$^]|\\[bB])$/.test(source) ? 'edge' : 'atom', source };
  const body = choiceOf(tokens);
  if (/^\(\?[=!]/.test(source)) return { kind: 'lookahead', body, isNegated: source === '(?!' };
  return /(?:[=!]|[\w-]:)$/.test(source) ? OPAQUE : body;
}

function repeatOf(body: Tree, tokens: string[]): Tree {
  const token = tokens.pop()!;
  if (tokens.at(-1) === '?') tokens.pop();
  const [least, most = least] = (COUNTS[token] ?? token).slice(1, -1).split(',');
  return { kind: 'repeat', body, least: Number(least), most: most === '' ? Infinity : Number(most) };
}
