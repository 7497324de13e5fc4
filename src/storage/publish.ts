// Gives the bytes of a nameless file a name. Node cannot link one, so they are copied to a draft, which is renamed.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsync,
  fsyncSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { codeOf, dataError, withPath, type KaggError } from '../base/errors.js';
import { readAll, writeAll } from './descriptors.js';
import { track } from './leftovers.js';

export interface Publishing {
  /** Waits for the disk, for a file whose loss could not be made good by running again. */
  isDurable?: boolean;
  /** For an update: the `versionOf` the file that it was made from. It fails if the file is another by now. */
  replaces?: string;
}

const STEP_BYTES = 2 ** 20;
/** A folder that takes no new name, and a file that is mounted in its place. */
const IRREPLACEABLE = ['EACCES', 'EPERM', 'EROFS', 'EBUSY'];

/** It changes whenever the file at `path` is made, replaced or written. */
export function versionOf(path: string): string {
  const stats = withPath(path, () => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : 'absent';
}

export async function publish(source: number, target: string, publishing: Publishing): Promise<void> {
  const draft = join(dirname(target), `${draftPrefix(target)}${process.pid}-${Math.random().toString(36).slice(2)}`);
  // Signals are caught from here on, and are heard between the steps of a copy.
  const removeDraft = track(() => removeQuietly(draft));
  try {
    await writeDraft(source, draft, target, publishing.isDurable);
    if (publishing.replaces === undefined) renameSync(draft, target);
    else update(draft, target, publishing.replaces);
    if (publishing.isDurable) syncFolder(dirname(target));
  } catch (error) {
    if (publishing.replaces !== undefined || !IRREPLACEABLE.includes(codeOf(error) ?? '')) throw error;
    overwrite(source, target);
  } finally {
    await setImmediate();
    removeDraft();
  }
}

/** A name has room for 255 bytes. */
function draftPrefix(target: string): string {
  return `.${[...basename(target)].slice(0, 50).join('')}.kagg-`;
}

async function writeDraft(source: number, draft: string, target: string, isDurable = false): Promise<void> {
  const old = statSync(target, { throwIfNoEntry: false });
  const fd = openSync(draft, 'wx', old?.mode);
  try {
    if (old) inherit(fd, old);
    for (const step of stepsOf(source)) {
      writeAll(fd, step);
      await setImmediate();
    }
    if (isDurable) await promisify(fsync)(fd);
  } finally {
    closeSync(fd);
  }
}

/** Only root can give a file away, and others only to a group of their own. */
function inherit(fd: number, { uid, gid, mode }: Stats): void {
  try {
    fchownSync(fd, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // It stays the writer's.
  }
  fchmodSync(fd, mode);
}

/**
 * Renames the draft only if the target is still the version that was read. Every other draft of it is removed first, so
 * of two updates that both found that version, at most one still has a draft. No lock is left if a process is killed.
 */
function update(draft: string, target: string, version: string): void {
  const folder = dirname(target);
  const overtaken = (): KaggError =>
    dataError({
      reason: `${target} was updated by another run meanwhile, so this one was not saved`,
      hint: 'run it again',
    });
  for (const name of readdirSync(folder)) {
    if (name.startsWith(draftPrefix(target)) && name !== basename(draft)) rmSync(join(folder, name), { force: true });
  }
  if (versionOf(target) !== version) throw overtaken();
  try {
    renameSync(draft, target);
  } catch (error) {
    throw codeOf(error) === 'ENOENT' ? overtaken() : error;
  }
}

/** It never gives way, so that a signal waits until the file is whole. */
function overwrite(source: number, target: string): void {
  const fd = openSync(target, 'w');
  try {
    for (const step of stepsOf(source)) writeAll(fd, step);
  } finally {
    closeSync(fd);
  }
}

function* stepsOf(fd: number): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(STEP_BYTES);
  for (let done = 0, count; (count = readAll(fd, buffer, done)) > 0; done += count) yield buffer.subarray(0, count);
}

function syncFolder(folder: string): void {
  let fd: number | undefined;
  try {
    fsyncSync((fd = openSync(folder, 'r')));
  } catch {
    // Not every system can.
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function removeQuietly(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // It could not be made there either.
  }
}
