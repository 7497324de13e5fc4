import { statSync, type BigIntStats } from 'node:fs';
import { codeOf, dataError, ioError, usageError } from '../../base/errors.js';
import { compareText } from '../../base/text.js';
import { archiveAround, forgetArchives, mayBeArchive, membersOf } from './archives.js';
import { refuseCopies } from './copies.js';
import { filesUnder, identityOf, isShown, type Found } from './folders.js';
import { refuseLoggedTable } from './logged-tables.js';

export const STANDARD_INPUT = '-';

/** By their identities. */
type Files = Map<string, Found>;

type FolderTest = (folder: string) => boolean;

/**
 * Turns each folder, zip and pattern into its files, sorted by code point. No name at all means standard input.
 * `mayBeEmpty` lets a folder, or a pattern that starts in it, have no files.
 */
export async function findInputs(names: readonly string[], mayBeEmpty?: FolderTest): Promise<Found[]> {
  if (names.length === 0) return [{ path: STANDARD_INPUT }];
  forgetArchives();
  const reachedBy = new Map<string, string>();
  const found: Found[][] = [];
  for (const name of names) {
    const files = await expand(name);
    if (files.size === 0 && !mayBeEmpty?.(folderOf(name)))
      throw dataError({ reason: `${name}: ${isPattern(name) ? 'no file matches' : 'the folder has no files'}` });
    for (const [identity, { path }] of files) {
      const other = reachedBy.get(identity);
      if (other !== undefined) throw usageError(`${path} would be read twice, by ${other} and by ${name}`);
      reachedBy.set(identity, name);
    }
    const own = [...files.values()].sort((a, b) => compareText(a.path, b.path));
    await refuseCopies(own.flatMap(({ path, size }) => (size === 0 ? [] : path)));
    found.push(own);
  }
  return found.flat();
}

/** As `findInputs`, for the paths alone. */
export async function expandInputs(names: readonly string[], mayBeEmpty?: FolderTest): Promise<string[]> {
  return (await findInputs(names, mayBeEmpty)).map(({ path }) => path);
}

function isPattern(name: string): boolean {
  return /[*?[{]/.test(name);
}

/** The part of a name that comes before any pattern's folder or file. */
function folderOf(name: string): string {
  return name.replace(/[^/]*[*?[{].*/s, '') || '.';
}

async function expand(name: string): Promise<Files> {
  if (name === STANDARD_INPUT) return new Map([[name, { path: name }]]);
  let stats: BigIntStats;
  try {
    stats = statSync(name, { bigint: true });
  } catch (error) {
    const inArchive = codeOf(error) === 'ENOTDIR' ? await withinArchive(name) : undefined;
    if (inArchive) return inArchive;
    if (codeOf(error) === 'ENOENT' && isPattern(name))
      return withMembers((await import('./patterns.js')).filesMatching(name));
    throw ioError(name, error);
  }
  if (stats.isDirectory()) return withMembers(filesUnder([{ path: name, isLinked: false }]));
  const itself = new Map([
    [identityOf(name, stats), { path: name, size: stats.isFile() ? Number(stats.size) : undefined }],
  ]);
  return stats.isFile() ? withMembers(itself) : itself;
}

/** Puts each zip's members in its place. */
async function withMembers(files: Files): Promise<Files> {
  for (const [identity, { path }] of [...files]) {
    const members = mayBeArchive(path) ? await membersOf(path) : undefined;
    if (!members) continue;
    refuseLoggedTable(path, [...members.keys()]);
    files.delete(identity);
    for (const [name, { size }] of members)
      if (isShown(name)) files.set(`${identity}/${name}`, { path: `${path}/${name}`, size });
  }
  return files;
}

/** What a path into a zip names: a member, a folder of them, or a pattern. */
async function withinArchive(path: string): Promise<Files | undefined> {
  const found = await archiveAround(path.replace(/\/+$/, '/.'));
  if (!found) return undefined;
  const { archive, members, inner } = found;
  const folder = `${inner}/`.replace(/\.\/$/, '');
  const isMatch = (await import('./patterns.js')).matcherOf(inner);
  const isNamed = (name: string): boolean =>
    name.startsWith(folder) ? isShown(name.slice(folder.length)) : isMatch(name) && isShown(name);
  const names = members.has(inner) ? [inner] : [...members.keys()].filter(isNamed);
  if (names.length === 0) throw dataError({ reason: `${path}: the zip has no such file` });
  const identity = identityOf(archive, statSync(archive, { bigint: true }));
  return new Map(
    names.map((name) => [`${identity}/${name}`, { path: `${archive}/${name}`, size: members.get(name)!.size }]),
  );
}
