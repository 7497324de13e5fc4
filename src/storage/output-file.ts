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
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ioError, withPath } from '../base/errors.js';
import { descriptorOf, isInternalPipe, isTerminal, writeAll } from './descriptors.js';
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

  get isTerminal(): boolean {
    return isTerminal(this.fd!);
  }

  /** A descriptor from which what has been written can be read, until the commit. */
  get staged(): number {
    return this.fd!;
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
