import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ioError } from '../base/errors.js';
import { track } from '../storage/leftovers.js';
import { TEMPORARY_HINT } from '../storage/nameless-file.js';

/** A folder that only this user can read. It is made on first use, and is gone when the process ends. */
export class TemporaryFolder {
  private path?: string;
  private cleanUp?: () => void;

  file(name: string): string {
    if (this.path === undefined) {
      this.cleanUp = track(() => this.path && rmSync(this.path, { recursive: true, force: true, maxRetries: 3 }));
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
