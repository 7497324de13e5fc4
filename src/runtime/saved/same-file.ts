// How a running state knows a file again. Equal bytes alone do not make two files one.
import { basename, dirname } from 'node:path';
import { passOverRefusal } from '../../base/errors.js';
import { withoutCompression } from '../../storage/codecs/registry.js';
import { digestOf, stampOf, type FileStamp } from '../../storage/sources/stamps.js';
import type { FileRecord } from './lineage.js';

export interface Named {
  path: string;
  stamp: FileStamp;
}

/** A way to know a file again: it has the key of a record, and `isSame` bears that out. */
export interface Rule {
  keyOf: (file: FileStamp) => string;
  isSame(file: Named, record: FileRecord): Promise<boolean>;
  /** Whether the key alone says that it is that file, so that if it is not the same it has changed. */
  isCertain?(record: FileRecord): boolean | Promise<boolean>;
}

/** The path comes last, so that a rotated log is known under its new name before a new log is found under the old. */
export const RULES: Rule[] = [
  { keyOf: ({ identity }) => identity, isSame: isUnchanged, isCertain: () => true },
  { keyOf: ({ path }) => withoutCompression(path), isSame: tookItsPlace },
  { keyOf: nameInPartition, isSame: isZippedOrUnzipped },
  {
    keyOf: (file) => `${file.modified} ${partitionOf(file)}/${basename(file.path).split('.')[0]}`,
    isSame: tookItsPlace,
  },
  { keyOf: (file) => `${wholeSeconds(file.modified)} ${partitionOf(file)}`, isSame: isPackedFrom },
  { keyOf: ({ path }) => path, isSame: isUnchanged, isCertain: () => true },
  { keyOf: ({ path }) => withoutCompression(path), isSame: tookItsPlace, isCertain: isGone },
];

export function nameInPartition(file: FileStamp): string {
  return `${partitionOf(file)}/${basename(withoutCompression(file.path))}`;
}

/** The folders on a file's path that give it columns, as day=01 does. */
export function partitionOf({ path }: FileStamp): string {
  const folders = dirname(path).split('/');
  return folders.filter((name) => name.includes('=')).join('/');
}

function isUntouched(stamp: FileStamp, record: FileRecord): boolean {
  return stamp.size === record.size && stamp.modified === record.modified && stamp.changed === record.changed;
}

async function isUnchanged({ path, stamp }: Named, record: FileRecord): Promise<boolean> {
  const hasItsSize = stamp.size === record.size;
  if (record.digest === undefined) return hasItsSize && stamp.modified === record.modified;
  if (!hasItsSize && !isPacked(path) && !isPacked(record.path)) return false;
  return isUntouched(stamp, record) || (await digestOf(path)) === record.digest;
}

/** Whether a file is one that is gone, packed or unpacked since or moved from another disk. */
export async function tookItsPlace(file: Named, record: FileRecord): Promise<boolean> {
  if (!(await isGone(record))) return false;
  if (await isUnchanged(file, record)) return true;
  if (record.digest !== undefined || !(isPacked(file.path) || isPacked(record.path))) return false;
  return dirname(file.stamp.path) === dirname(record.path) && file.stamp.modified === record.modified;
}

/** Under a name that is no sign, it must unpack to the very bytes of a plain file that is gone. */
async function isPackedFrom(file: Named, record: FileRecord): Promise<boolean> {
  const mayBe = isPacked(file.path) && !isPacked(record.path) && record.digest !== undefined;
  const hasItsTime = [record.modified, wholeSeconds(record.modified)].includes(file.stamp.modified);
  return mayBe && hasItsTime && tookItsPlace(file, record);
}

/** bzip2 keeps no more of a file's time. */
function wholeSeconds(microseconds: number): number {
  return microseconds - (microseconds % 1e6);
}

/** Members of two zips are two files, as those of two folders are. */
async function isZippedOrUnzipped(file: Named, record: FileRecord): Promise<boolean> {
  return isZipped(file.stamp.path) !== isZipped(record.path) && tookItsPlace(file, record);
}

export function isZipped(path: string): boolean {
  return /\.zip\//i.test(path);
}

export async function isGone(record: FileRecord): Promise<boolean> {
  const there = await stampOf(record.path).catch(passOverRefusal);
  return there?.identity !== record.identity;
}

/** Whether it is gone, or has been started anew as a log is once it has been copied. */
export async function isGoneOrChanged(record: FileRecord): Promise<boolean> {
  const there = await stampOf(record.path).catch(passOverRefusal);
  return there?.identity !== record.identity || there.modified !== record.modified;
}

export function isPacked(path: string): boolean {
  return withoutCompression(path) !== path;
}
