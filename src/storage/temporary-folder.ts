import { constants, mkdtempSync, openSync, rmSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ioError } from '../base/errors.js';
import { track } from './leftovers.js';

export const TEMPORARY_HINT = 'TMPDIR names the folder for temporary files';

/** Linux's O_TMPFILE, which Node does not name. */
const NAMELESS = 0o20000000 | constants.O_DIRECTORY;

/** A private file with no name, which is gone with its descriptor however the process ends. */
export function openNamelessFile(): number {
  try {
    if (process.platform === 'linux') return openSync(tmpdir(), NAMELESS | constants.O_RDWR, 0o600);
  } catch {
    // Some file systems cannot make one, so there it has a name for a moment.
  }
  const path = join(tmpdir(), `kagg-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    const fd = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return fd;
  } catch (error) {
    throw ioError(tmpdir(), error, TEMPORARY_HINT);
  }
}

/** A folder that only this user can read. It is made on first use, and is gone when the process ends. */
export class TemporaryFolder {
  private path?: string;
  private cleanUp?: () => void;

  file(name: string): string {
    if (this.path === undefined) {
      this.cleanUp = track(() => this.path && rmSync(this.path, { recursive: true, force: true }));
      try {
        this.path = mkdtempSync(join(tmpdir(), 'kagg-'));
      } catch (error) {
        throw ioError(tmpdir(), error, TEMPORARY_HINT);
      }
    }
    return join(this.path, name);
  }

  remove(): void {
    this.cleanUp?.();
  }
}
