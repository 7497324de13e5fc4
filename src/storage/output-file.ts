import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readlinkSync,
} from 'node:fs';
import { realpathSync, statSync, type Stats } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { codeOf, ioError, usageError, withPath } from '../base/errors.js';
import { descriptorOf, isInternalPipe, writeAll } from './descriptors.js';
import { openNamelessFile, openNamelessIn } from './nameless-file.js';
import { publish, type Publishing } from './publish.js';

/**
 * A file that appears whole, on `commit`, or not at all. Until then its bytes are in a nameless file, so a signal may
 * end the run at once. A descriptor, a device or a named pipe is simply written to.
 */
export class OutputFile {
  private fd?: number;
  private readonly isBorrowed: boolean;
  /** The regular file that it makes or replaces, after any links. */
  private readonly target?: string;

  constructor(readonly path: string) {
    const descriptor = descriptorOf(path);
    this.isBorrowed = descriptor !== undefined;
    try {
      const existing = descriptor === undefined ? statSync(path, { throwIfNoEntry: false }) : fstatSync(descriptor);
      if (descriptor !== undefined && isInternalPipe(descriptor)) throw new Error('bad file descriptor');
      if (this.isBorrowed || (existing && !existing.isFile())) {
        this.fd = descriptor ?? openSync(path, 'a');
        return;
      }
      if (existing) accessSync(path, constants.W_OK);
      this.target = linkTarget(path);
      this.fd = stage(this.target, existing !== undefined);
    } catch (error) {
      throw ioError(path, error);
    }
  }

  write(data: Uint8Array | string): void {
    withPath(this.path, () => writeAll(this.fd!, data));
  }

  /** Starts with what the file has now. */
  async keepExisting(): Promise<void> {
    if (this.target === undefined || !existsSync(this.target)) return;
    for await (const chunk of createReadStream(this.target)) this.write(chunk as Buffer);
  }

  async commit(publishing: Publishing = {}): Promise<void> {
    try {
      if (this.fd !== undefined && this.target !== undefined) await publish(this.fd, this.target, publishing);
    } catch (error) {
      throw ioError(this.path, error);
    } finally {
      this.discard();
    }
  }

  discard(): void {
    const { fd } = this;
    this.fd = undefined;
    if (fd !== undefined && !this.isBorrowed) closeSync(fd);
  }
}

/** Where a path leads, even if nothing is there yet. */
function linkTarget(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return linkTarget(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}

/** A file that exists can be written even if its folder cannot. */
function stage(target: string, exists: boolean): number {
  try {
    return openNamelessIn(dirname(target));
  } catch (error) {
    if (!exists) throw error;
    return openNamelessFile();
  }
}

/** Refuses a file to be written that is also read, under any name, or that is written twice. */
export function refuseOverwrite(written: Record<string, string | undefined>, read: readonly string[]): void {
  const targets = Object.entries(written).filter((entry): entry is [string, string] => entry[1] !== undefined);
  for (const [option, path] of targets) {
    const stats = statsOf(descriptorOf(path) ?? path);
    if (stats && !stats.isFile()) continue;
    const isSame = (other: Stats | undefined): boolean => stats?.dev === other?.dev && stats?.ino === other?.ino;
    if (stats && read.some((input) => isSame(statsOf(input === '-' ? 0 : input)))) {
      throw usageError(`${option} ${path} would replace an input`, 'write to another file');
    }
    if (descriptorOf(path) !== undefined) continue;
    const twin = targets.find(([other, otherPath]) => other !== option && resolve(otherPath) === resolve(path));
    if (twin) throw usageError(`${option} and ${twin[0]} both name ${path}`);
  }
}

/** Of a path that leads into a zip, these are the zip's. */
function statsOf(file: string | number): Stats | undefined {
  try {
    return typeof file === 'number' ? fstatSync(file) : statSync(file);
  } catch (error) {
    return codeOf(error) === 'ENOTDIR' ? statsOf(dirname(file as string)) : undefined;
  }
}
