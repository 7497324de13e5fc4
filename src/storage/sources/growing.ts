// A last row with no line end is whole, unless its file is seen to go on.
import { fstatSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { dataError, withPath } from '../../base/errors.js';
import { readAt } from './chunks.js';
import { afterLastLine, CTRL_Z, isLineEnd } from './text-end.js';

/** How far before a growing file's end its last whole row may end. */
export const LAST_ROW_BYTES = 2 ** 20;

/** A file that was not written in one go is watched until it has been still for this long. */
const STILL_MS = 250;
const ONE_GO_MS = 20;
const POLL_MS = 10;

/** Where the text of a file ends that had `size` bytes when it was opened. */
export async function endOfRows(name: string, fd: number, size: number): Promise<number> {
  if (size === 0 || isLineEnd(readAt(name, fd, size - 1, 1)[0])) return size;
  const next = await byteToCome(name, fd, size);
  if (next === undefined || next === CTRL_Z || isLineEnd(next)) return size;
  const start = Math.max(size - LAST_ROW_BYTES, 0);
  const length = afterLastLine(readAt(name, fd, start, size - start));
  if (length === 0 && start > 0) throw dataError({ reason: `${name}: its last row is still being written` });
  return start + length;
}

async function byteToCome(name: string, fd: number, position: number): Promise<number | undefined> {
  const { mtimeMs, birthtimeMs } = withPath(name, () => fstatSync(fd));
  const mayGoOn = (): boolean => {
    const stillFor = Date.now() - mtimeMs;
    return mtimeMs - birthtimeMs > ONE_GO_MS && stillFor > -POLL_MS && stillFor < STILL_MS;
  };
  for (;;) {
    const next = readAt(name, fd, position, 1).at(0);
    if (next !== undefined || !mayGoOn()) return next;
    await setTimeout(POLL_MS);
  }
}
