import { readdirSync, statSync, type BigIntStats, type Dirent } from 'node:fs';
import { join, resolve } from 'node:path';
import { dataError, withPath } from '../../base/errors.js';
import { refuseLoggedTable } from './logged-tables.js';
import { compareText } from '../../base/text.js';

/** Hidden names, the lock of an open workbook, and what Spark and Hadoop put beside their data, such as _SUCCESS. */
export function isSkipped(name: string): boolean {
  return name.startsWith('.') || name.startsWith('~$') || (name.startsWith('_') && !name.includes('='));
}

export function isShown(path: string): boolean {
  return !path.split('/').some(isSkipped);
}

export function entriesOf(folder: string): Dirent[] {
  const entries = withPath(folder, () => readdirSync(folder, { withFileTypes: true }));
  return entries.sort((a, b) => compareText(a.name, b.name));
}

/** Equal for all the names of one file. Some network file systems number no files. */
export function identityOf(path: string, { dev, ino }: BigIntStats): string {
  return ino === 0n ? resolve(path) : `${dev}:${ino}`;
}

/** An input, and how many bytes it is stored in, unless it is a pipe or a device. */
export interface Found {
  path: string;
  size?: number;
}

/** A path that a folder or a pattern gave. `isLinked` says that a symbolic link is on the way to it. */
export interface Reached {
  path: string;
  isLinked: boolean;
}

/**
 * The files at or under some paths, each once, by identity. Links are followed last, so that a file goes by its own
 * path if it has one here: the names of its folders may be columns.
 */
export function filesUnder(roots: readonly Reached[]): Map<string, Found> {
  const files = new Map<string, Found>();
  const folders = new Set<string>();
  const links: string[] = [];

  function visit(path: string): void {
    const stats = withPath(path, () => statSync(path, { bigint: true }));
    const identity = identityOf(path, stats);
    if (files.has(identity) || folders.has(identity)) return;
    if (stats.isFile()) return void files.set(identity, { path, size: Number(stats.size) });
    if (!stats.isDirectory())
      throw dataError({
        reason: `${path} is a pipe, socket or device`,
        hint: 'such a one is read only if it is named',
      });
    folders.add(identity);
    const entries = entriesOf(path);
    refuseLoggedTable(path, logPathsIn(path, entries));
    for (const entry of entries) {
      if (!isSkipped(entry.name)) reach({ path: join(path, entry.name), isLinked: entry.isSymbolicLink() });
    }
  }
  function reach({ path, isLinked }: Reached): void {
    if (isLinked) links.push(path);
    else visit(path);
  }

  roots.forEach(reach);
  for (const link of links) visit(link);
  return files;
}

/** The folders among these entries, and the files of one named `metadata`. */
function logPathsIn(folder: string, entries: readonly Dirent[]): string[] {
  return entries
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) =>
      name === 'metadata' ? entriesOf(join(folder, name)).map((file) => `${name}/${file.name}`) : `${name}/`,
    );
}
