// Patterns are matched a folder at a time, because a folder that cannot be listed must be an error.
import { lstatSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { codeOf, ioError } from '../../base/errors.js';
import { entriesOf, isSkipped, type Reached } from './folders.js';

export interface Match extends Reached {
  isFolder: boolean;
}

/** The files and folders that a pattern matches. Its special characters are `* ? [] {}`, and `**` for any folders. */
export function matchesOf(pattern: string): Match[] {
  const root = { path: pattern.startsWith('/') ? '/' : '.', isLinked: false, isFolder: true };
  return spelledOut(pattern).flatMap((each) => segmentsOf(each).reduce(follow, [root]));
}

/** Whether a path that is not on the disk, as in a zip, matches. */
export function matcherOf(pattern: string): (path: string) => boolean {
  const plain = pattern.replace(/\\.|[()|"]/g, (found) => (found.length > 1 ? found : `\\${found}`));
  return picomatch(plain, { nonegate: true, noextglob: true, posix: true });
}

/** Braces may hold whole paths. */
function spelledOut(pattern: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*\/[^{}]*)\}(.*)$/s.exec(pattern) ?? [];
  if (choices === undefined || !choices.includes(',')) return [pattern];
  return choices.split(',').flatMap((choice) => spelledOut(before + choice + after));
}

function segmentsOf(pattern: string): string[] {
  const segments = pattern.split('/').filter((segment) => segment !== '');
  return segments.at(-1) === '**' ? [...segments, '*'] : segments;
}

function follow(matches: Match[], segment: string): Match[] {
  const folders = matches.filter(({ isFolder }) => isFolder);
  if (segment === '**') return folders.flatMap((folder) => withSubfolders(folder, []));
  const isMatch = /[*?[{\\]/.test(segment) ? matcherOf(segment) : undefined;
  // As with a dot, a pattern finds names that start with `_` only if it does so itself.
  const isWanted = (name: string): boolean => isMatch!(name) && (!isSkipped(name) || /^[._]/.test(segment));
  return folders.flatMap((folder) => {
    const literal = statsOf(join(folder.path, segment), lstatSync);
    if (literal) return [child(folder, segment, literal)];
    const entries = isMatch ? entriesOf(folder.path).filter(({ name }) => isWanted(name)) : [];
    return entries.map((entry) => child(folder, entry.name, entry));
  });
}

/** `above` holds the folders on the way here, to which a link may lead back. */
function withSubfolders(folder: Match, above: Stats[]): Match[] {
  const stats = statsOf(folder.path, statSync)!;
  if (above.some(({ dev, ino }) => ino !== 0 && dev === stats.dev && ino === stats.ino)) return [];
  const children = entriesOf(folder.path)
    .filter(({ name }) => !isSkipped(name))
    .map((entry) => child(folder, entry.name, entry));
  return [folder, ...children.flatMap((each) => (each.isFolder ? withSubfolders(each, [...above, stats]) : []))];
}

function child(parent: Match, name: string, entry: Pick<Stats, 'isDirectory' | 'isSymbolicLink'>): Match {
  const path = join(parent.path, name);
  const isFolder = (entry.isSymbolicLink() ? statsOf(path, statSync) : entry)?.isDirectory() ?? false;
  return { path, isFolder, isLinked: parent.isLinked || entry.isSymbolicLink() };
}

function statsOf(path: string, stat: (path: string) => Stats): Stats | undefined {
  try {
    return stat(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw ioError(path, error);
  }
}
