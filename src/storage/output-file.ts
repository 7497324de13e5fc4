import { accessSync, closeSync, constants, fchmodSync, fstatSync, fsyncSync, openSync } from 'node:fs';
import { realpathSync, renameSync, rmSync, statSync, type Stats } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { usageError, withPath } from '../base/errors.js';
import { writeAll } from './descriptors.js';
import { track } from './leftovers.js';

/** A file that appears whole, on `commit`, or not at all. A device or a named pipe is simply written to. */
export class OutputFile {
  private fd?: number;
  private readonly target: string;
  private readonly draft?: string;
  private readonly removeDraft?: () => void;

  constructor(readonly path: string) {
    const existing = withPath(path, () => statSync(path, { throwIfNoEntry: false }));
    this.target = existing?.isFile() ? realpathSync(path) : path;
    if (existing && (!existing.isFile() || path.startsWith('/dev/std'))) {
      this.fd = withPath(path, () => openSync(path, 'a'));
      return;
    }
    if (existing) withPath(path, () => accessSync(path, constants.W_OK));
    const draft = join(dirname(this.target), `.kagg-${process.pid}-${Math.random().toString(36).slice(2)}`);
    this.draft = draft;
    this.removeDraft = track(() => rmSync(draft, { force: true }));
    try {
      this.fd = withPath(path, () => openSync(draft, 'wx', existing?.mode));
      if (existing) fchmodSync(this.fd, existing.mode);
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  write(data: Uint8Array | string): void {
    withPath(this.path, () => writeAll(this.fd!, data));
  }

  /** `isDurable` waits for the disk, for a file whose loss could not be made good by running again. */
  commit(isDurable = false): void {
    if (this.fd === undefined) return;
    withPath(this.path, () => {
      if (this.draft !== undefined && isDurable) fsyncSync(this.fd!);
      this.close();
      if (this.draft !== undefined) renameSync(this.draft, this.target);
    });
    this.discard();
  }

  discard(): void {
    this.close();
    this.removeDraft?.();
  }

  private close(): void {
    const { fd } = this;
    this.fd = undefined;
    if (fd !== undefined) closeSync(fd);
  }
}

/** Refuses a file to be written that is also read, under any name, or that is written twice. `-` is standard input. */
export function refuseOverwrite(written: Record<string, string | undefined>, read: readonly string[]): void {
  const targets = Object.entries(written).filter((entry): entry is [string, string] => entry[1] !== undefined);
  for (const [option, path] of targets) {
    const stats = statsOf(path);
    if (stats && !stats.isFile()) continue;
    const isSame = (other: Stats | undefined): boolean => stats?.dev === other?.dev && stats?.ino === other?.ino;
    if (stats && read.some((input) => isSame(statsOf(input)))) {
      throw usageError(`${option} ${path} would replace an input`, 'write to another file');
    }
    const twin = targets.find(([other, otherPath]) => other !== option && resolve(otherPath) === resolve(path));
    if (twin) throw usageError(`${option} and ${twin[0]} both name ${path}`);
  }
}

function statsOf(path: string): Stats | undefined {
  try {
    return path === '-' ? fstatSync(0) : statSync(path);
  } catch {
    return undefined;
  }
}
