// Patterns are matched a folder at a time, because a folder that cannot be listed must be an error.
import { lstatSync, statSync, type Stats } from 'node:fs';
import { basename, extname, join } from 'node:path';
import picomatch from 'picomatch';
import { codeOf, dataError, ioError } from '../../base/errors.js';
import { shellWord } from '../../base/wording.js';
import { entriesOf, filesUnder, isSkipped, type Found, type Reached } from './folders.js';

interface Match extends Reached {
  isFolder: boolean;
}

/** A pattern means the files that it matches, or if there are none or it ends in `/`, the folders. */
export function filesMatching(pattern: string): Map<string, Found> {
  const matches = matchesOf(pattern);
  const folders = matches.filter(({ isFolder }) => isFolder);
  const files = pattern.endsWith('/') ? [] : matches.filter(({ isFolder }) => !isFolder);
  if (files.length === 0) return filesUnder(folders);
  const found = filesUnder(files);
  if (!pattern.includes('**')) refuseLostFolder(pattern, [...found.values()], folders);
  return found;
}

/** A stray file must not take the place of folders that hold the data: partitions, or Spark's output named `a.csv`. */
function refuseLostFolder(pattern: string, files: Found[], folders: Match[]): void {
  const areMarkers = files.every(({ size }) => size === 0);
  const extensions = new Set(files.map(({ path }) => extname(path)).filter((extension) => extension !== ''));
  const isOfData = (path: string): boolean =>
    areMarkers || basename(path).includes('=') || extensions.has(extname(path));
  const lost = folders.find(({ path }) => isOfData(path) && entriesOf(path).length > 0);
  if (!lost) return;
  throw dataError({
    reason: `${pattern} matches both the file ${files[0].path} and the folder ${lost.path}`,
    hint: `${shellWord(`${pattern}/`)} reads the folders alone; to read both, leave the pattern to the shell, with no quotes`,
  });
}

/** The files and folders that a pattern matches. Its special characters are `* ? [] {}`, and `**` for any folders. */
function matchesOf(pattern: string): Match[] {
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
  return segments.at(-1) === '**' && !pattern.endsWith('/') ? [...segments, '*'] : segments;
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
