// What has gone into a state, so that nothing goes in twice.
import { randomBytes } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { dataError } from '../../base/errors.js';
import { stampOf, type FileStamp } from '../../storage/sources/stamps.js';
import type { Request } from '../request.js';
import { fileFlagsOf, type FileFlags } from './file-flags.js';

export interface FileRecord extends FileStamp {
  /** Of its bytes, once unpacked. Only `--state` takes the time to find it. */
  digest?: string;
  flags?: FileFlags;
}

export interface Lineage {
  /** A random name for each run, since two runs over equal rows are still two. */
  runs: string[];
  files: FileRecord[];
  /** Whether it holds a state of version 1, which did not note its files. */
  hasUnknownFiles: boolean;
}

export function newRun(): string {
  return randomBytes(12).toString('base64url');
}

/** For a run that is about to read these inputs. */
export async function lineageOf(paths: readonly string[], request: Request): Promise<Lineage> {
  const files: FileRecord[] = [];
  const flags = fileFlagsOf(request);
  for (const path of paths) {
    const stamp = await stampOf(path);
    // An empty file gave no row, so it may go in once it has some.
    if (stamp && stamp.size > 0) files.push({ ...stamp, flags });
  }
  return { runs: [newRun()], files, hasUnknownFiles: false };
}

export function joinLineages(states: readonly { path: string; lineage: Lineage }[]): Lineage {
  const holders = new Map<string, string>();
  for (const { path, lineage } of states) {
    for (const run of lineage.runs) {
      const holder = holders.get(run);
      if (holder !== undefined)
        throw dataError({ reason: `${holder} already has a run that is in ${path}, and would count its rows twice` });
      holders.set(run, path);
    }
  }
  return {
    runs: [...holders.keys()],
    files: states.flatMap(({ lineage }) => lineage.files),
    hasUnknownFiles: states.some(({ lineage }) => lineage.hasUnknownFiles),
  };
}

/** Two runs over one file are two, as over equal rows, but that is seldom meant. */
export function noticeOfSharedFile(states: readonly { path: string; lineage: Lineage }[]): string | undefined {
  const holders = new Map<string, string>();
  const keyOf = ({ identity, size, modified }: FileRecord): string => `${identity} ${size} ${modified}`;
  for (const { path, lineage } of states) {
    const shared = lineage.files.find((file) => holders.has(keyOf(file)));
    if (shared) return `${holders.get(keyOf(shared))} and ${path} both have ${shared.path}, whose rows count twice`;
    for (const file of lineage.files) holders.set(keyOf(file), path);
  }
  return undefined;
}

/** In a file, paths start at the state's own folder, so that it can be moved or copied along with its inputs. */
export function relativeTo(statePath: string, lineage: Lineage): Lineage {
  return withPaths(lineage, statePath, relative);
}

export function resolvedFrom(statePath: string, lineage: Lineage): Lineage {
  return withPaths(lineage, statePath, resolve);
}

function withPaths(lineage: Lineage, statePath: string, change: (folder: string, path: string) => string): Lineage {
  const folder = statePath.startsWith('/dev/') ? process.cwd() : realpathSync(dirname(statePath));
  return { ...lineage, files: lineage.files.map((file) => ({ ...file, path: change(folder, file.path) })) };
}
