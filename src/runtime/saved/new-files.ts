// Which of the named files a running state does not have yet. Equal bytes alone do not make two files one.
import { basename, dirname } from 'node:path';
import { dataError, passOverRefusal, usageError } from '../../base/errors.js';
import { withoutCompression } from '../../storage/codecs/registry.js';
import { digestOf, stampOf, type FileStamp } from '../../storage/sources/stamps.js';
import type { FileRecord } from './lineage.js';

interface Named {
  path: string;
  stamp: FileStamp;
}

/** The paths to read, and the state's records brought up to date with where its files now are. */
export interface Intake {
  paths: string[];
  known: FileRecord[];
}

export async function intakeOf(paths: string[], records: FileRecord[], state: string, part?: string): Promise<Intake> {
  let named = await stamped(paths);
  const unclaimed = new Set(records);
  const found: FileRecord[] = [];

  /** Takes out the files that have a record under the same key, where `isSame` bears that out. */
  async function claim(keyOf: (file: FileStamp) => string, isSame: typeof isUnchanged): Promise<void> {
    const candidates = new Map<string, FileRecord[]>();
    for (const record of unclaimed)
      if (!candidates.get(keyOf(record))?.push(record)) candidates.set(keyOf(record), [record]);
    const rest: Named[] = [];
    for (const file of named) {
      let match: FileRecord | undefined;
      for (const record of candidates.get(keyOf(file.stamp)) ?? []) {
        if (!match && unclaimed.has(record) && (await isSame(file, record))) match = record;
      }
      if (match && match.part !== part)
        throw usageError(`${state} has ${file.path} as it was read with another --sheet or --records`);
      if (match && partitionOf(match) !== partitionOf(file.stamp))
        throw dataError({
          reason: `${file.path} went into ${state} as ${match.path}, whose folders give other columns`,
        });
      if (!match) rest.push(file);
      else found.push(await refreshed(match, file));
      unclaimed.delete(match!);
    }
    named = rest;
  }
  async function isUnchangedOrRefused(file: Named, record: FileRecord): Promise<boolean> {
    if (await isUnchanged(file, record)) return true;
    throw dataError({
      reason: `${file.path} has changed since it went into ${state}`,
      hint: 'its rows cannot be taken out again: leave it out of the inputs, or start a new state from all the files',
    });
  }

  // A log that was rotated is known under its new name before a new log is looked up under the old one.
  await claim(({ identity }) => identity, isUnchangedOrRefused);
  await claim(({ path }) => path, isUnchangedOrRefused);
  await claim(({ path }) => withoutCompression(path), tookItsPlace);
  await claim((file) => `${file.modified} ${partitionOf(file)}/${basename(file.path).split('.')[0]}`, tookItsPlace);
  return {
    paths: named.filter(({ stamp }) => stamp.size > 0).map(({ path }) => path),
    known: [...unclaimed, ...found],
  };
}

async function stamped(paths: string[]): Promise<Named[]> {
  const named: Named[] = [];
  for (const path of paths) {
    const stamp = await stampOf(path);
    if (!stamp)
      throw usageError(
        `--state takes files that it can know again, not ${path === '-' ? 'standard input' : path}`,
        'save that with --save-state, and add it with kagg merge',
      );
    named.push({ path, stamp });
  }
  return named;
}

/** The folders on a file's path that give it columns, as day=01 does. */
function partitionOf({ path }: FileStamp): string {
  return (
    dirname(path)
      .match(/[^/]*=[^/]*/g)
      ?.join('/') ?? ''
  );
}

function isUntouched(stamp: FileStamp, record: FileRecord): boolean {
  return stamp.size === record.size && stamp.modified === record.modified && stamp.changed === record.changed;
}

async function isUnchanged({ path, stamp }: Named, record: FileRecord): Promise<boolean> {
  if (stamp.size !== record.size) return false;
  if (record.digest === undefined) return stamp.modified === record.modified;
  return isUntouched(stamp, record) || (await digestOf(path)) === record.digest;
}

/** Whether a file is one that is gone, compressed since or moved from another disk. */
async function tookItsPlace(file: Named, record: FileRecord): Promise<boolean> {
  const there = await stampOf(record.path).catch(passOverRefusal);
  if (there?.identity === record.identity) return false;
  if (await isUnchanged(file, record)) return true;
  const isPacked = withoutCompression(file.path) !== file.path;
  if (record.digest !== undefined) return isPacked && (await digestOf(file.path, true)) === record.digest;
  return isPacked && dirname(file.stamp.path) === dirname(record.path) && file.stamp.modified === record.modified;
}

async function refreshed(record: FileRecord, { path, stamp }: Named): Promise<FileRecord> {
  return { ...record, ...stamp, digest: stamp.size === record.size ? record.digest : await digestOf(path) };
}
