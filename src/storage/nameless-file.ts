import { constants, openSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ioError } from '../base/errors.js';

export const TEMPORARY_HINT = 'TMPDIR names the folder for temporary files';

/** Linux's O_TMPFILE, which Node does not name. */
const NAMELESS = 0o20000000 | constants.O_DIRECTORY;

/** A private file with no name, which is gone with its descriptor however the process ends. */
export function openNamelessFile(): number {
  try {
    return openNamelessIn(tmpdir());
  } catch (error) {
    throw ioError(tmpdir(), error, TEMPORARY_HINT);
  }
}

export function openNamelessIn(folder: string): number {
  try {
    if (process.platform === 'linux') return openSync(folder, NAMELESS | constants.O_RDWR, 0o600);
  } catch {
    // Some file systems cannot make one, so there it has a name for a moment.
  }
  const path = join(folder, `.kagg-${process.pid}-${Math.random().toString(36).slice(2)}`);
  const fd = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return fd;
}
