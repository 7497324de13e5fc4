import { closest, distance } from 'fastest-levenshtein';
import { usageError, type KaggError } from '../base/errors.js';
import { canonical } from '../base/text.js';
import { listed, quoted } from '../base/wording.js';
import type { ReadingRules, RuledType } from '../scalars/reading-rules.js';
import type { PathStep } from './json/paths.js';

/** What most of a column's cells in the head are. `empty` has none, and counts as a number. */
export type Kind = 'number' | 'date' | 'text' | 'empty';

/** A column that a query reads. */
export interface Column {
  name: string;
  /** For a table: which of the columns that have this very name, from 0. */
  twin?: number;
  /** For a question to a schema: it is about the values at this path inside the column's cells. */
  path?: PathStep[];
}

/** The columns of the first input, against which a query is bound. */
export interface Schema {
  /** Records need not have the same members, so an open schema cannot call a name unknown. */
  readonly isOpen: boolean;
  /** The schemas of the lookup tables that add to it. */
  readonly tables?: readonly Schema[];
  /** The columns that its folders add. They come last. */
  readonly folderNames?: readonly string[];
  /** The header, or the paths of the values in the head's records. */
  names(): readonly string[];
  /** Whether an open schema has met this member or path. */
  has(name: string): boolean;
  kind(column: Column): Kind;
  /** Whether most of the column's cells are truth values, and not all of those 1 and 0. */
  isTruth(column: Column): boolean;
  /** Whether some of the column's cells are booleans, arrays or objects by the input's types, or all spell arrays. */
  holdsJson(column: Column): boolean;
  /** How the column's text is read as `type`. It never refuses: a doubt is a rule, by which a cell is refused. */
  rules(column: Column, type: RuledType): ReadingRules;
}

/** The column at `index` of a header. */
export function columnAt(names: readonly string[], index: number): Column {
  const name = names[index];
  const namesakes = indexesOf(names, name);
  return namesakes.length === 1 ? { name } : { name, twin: namesakes.indexOf(index) };
}

type Lookup = (names: readonly string[], name: string) => number[];

/** Finds the names that have the same form. A list may be 100,000 long and may grow, so each name is indexed once. */
function lookupBy(formOf: (name: string) => string): Lookup {
  const lists = new WeakMap<readonly string[], { indexed: number; places: Map<string, number[]> }>();
  return (names, name) => {
    const list = lists.get(names) ?? { indexed: 0, places: new Map<string, number[]>() };
    lists.set(names, list);
    for (; list.indexed < names.length; list.indexed++) {
      const form = formOf(names[list.indexed]);
      if (!list.places.has(form)) list.places.set(form, []);
      list.places.get(form)!.push(list.indexed);
    }
    return list.places.get(formOf(name)) ?? [];
  };
}

/** Where a header has this very name. */
export const indexesOf = lookupBy((name) => name);
const looseIndexesOf = lookupBy((name) => canonical(name.trim().replace(/\s+/g, ' '), true));

export function columnKey({ name, twin, path }: Column): string {
  const key = twin === undefined ? name : `${name}\0${twin}`;
  return path ? `${key}\0${JSON.stringify(path)}` : key;
}

/**
 * Where a name is in a header: as written, else ignoring case, outer spaces and the kind of inner ones. Two equal
 * matches are refused.
 */
export function findName(names: readonly string[], name: string): number | undefined {
  const exact = indexesOf(names, name);
  const matches = exact.length > 0 ? exact : looseIndexesOf(names, name);
  if (matches.length > 1) {
    const positions = matches
      .slice(0, 2)
      .map((index) => index + 1)
      .join(' and ');
    throw usageError(
      `columns ${positions} both match ${quoted(name)}`,
      'give a position, or rename them with --columns',
    );
  }
  return matches[0];
}

/** The known name of which this is likely a slip: by one letter in three, or by two letters that changed places. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const lowered = known.map((other) => other.toLowerCase());
  const wanted = name.toLowerCase();
  const letters = (text: string): string => [...text].sort().join('');
  const isSwap = (other: string): boolean => distance(wanted, other) <= 2 && letters(other) === letters(wanted);
  const best = lowered.find(isSwap) ?? closest(wanted, lowered);
  const isNear =
    known.length > 0 && (isSwap(best) || distance(wanted, best) <= Math.max(wanted.length, best.length) / 3);
  return isNear ? known[lowered.indexOf(best)] : undefined;
}

/** The error for a name that is not among `known`, with the nearest one that is. */
export function unknownName(what: string, name: string, known: readonly string[], more?: string): KaggError {
  const misreading = what === 'column' ? misreadingHint(name, known) : undefined;
  if (misreading) return usageError(`unknown column ${quoted(name)}`, `${misreading}; there are: ${listed(known)}`);
  const hints = more ? [more] : [];
  if (known.length > 0) {
    const wanted = name.toLowerCase();
    const hasIt = (other: string): boolean => wanted.length > 2 && other.toLowerCase().includes(wanted);
    const likely = known.find((other) => other.endsWith(`.${name}`)) ?? nearest(name, known) ?? known.find(hasIt);
    const guess = likely === undefined ? [] : [`did you mean ${quoted(likely)}?`];
    hints.unshift([...guess, `${guess.length > 0 ? 'There' : 'there'} are: ${listed(known)}`].join(' '));
  }
  return usageError(`unknown ${what} ${quoted(name)}`, hints.join('; ') || undefined);
}

/** Where the header itself may have been misread, a column with a similar name is no answer. */
function misreadingHint(name: string, known: readonly string[]): string | undefined {
  if (/^c\d+$/.test(name) && !known.some((other) => /^c\d+$/.test(other)))
    return 'with --no-header the columns are c1, c2 and so on';
  const fromSpark = /^_c\d+$/.test(name) ? `c${Number(name.slice(2)) + 1}` : undefined;
  if (fromSpark && known.includes(fromSpark)) return `columns count from 1, so that one is ${fromSpark}`;
  const mark = known.length === 1 ? /[:~^;,|\t]/.exec(known[0])?.[0] : undefined;
  if (mark === undefined || !known[0].split(mark).some((part) => part.trim() === name)) return undefined;
  return `--delimiter ${mark === '\t' ? 'tab' : `'${mark}'`} would part the header there`;
}

/** A column's name as an expression must spell it. */
export function spelled(name: string): string {
  return /^[a-z_\u0080-\uffff][\w.[\]\u0080-\uffff]*$/i.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
}

/** A path that goes on from a spelt name. Its rest belongs inside any backticks. */
export function spelledPath(spelling: string, rest: string): string {
  const bare = /^`.*`$/s.test(spelling) ? spelling.slice(1, -1) : undefined;
  return bare === undefined && /^[\w$.[\]]*$/.test(rest) ? spelling + rest : `\`${bare ?? spelling}${rest}\``;
}
