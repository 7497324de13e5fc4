import { mkdtempSync, openSync, rmSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ioError } from '../base/errors.js';
import { track } from './leftovers.js';

export const TEMPORARY_HINT = 'TMPDIR names the folder for temporary files';

/** A private file that loses its name at once, so that it is gone with its descriptor however the process ends. */
export function openNamelessFile(): number {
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
