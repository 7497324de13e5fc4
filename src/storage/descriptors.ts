import { existsSync, fstatSync, lstatSync, readdirSync, readlinkSync, readSync, writeSync } from 'node:fs';
import { codeOf } from '../base/errors.js';

const STANDARD_PATHS = new Map([
  ['-', 1],
  ['/dev/stdout', 1],
  ['/dev/stderr', 2],
]);
const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** The descriptor that a path such as /dev/stdout or /dev/fd/3 names. Opening it anew would lose its offset. */
export function descriptorOf(path: string): number | undefined {
  const [, number] = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path) ?? [];
  return number === undefined ? STANDARD_PATHS.get(path) : Number(number);
}

/** Node's own pipes take the numbers that the caller left free. Of those alone, the process has the reading end too. */
export function isInternalPipe(fd: number): boolean {
  const linkOf = (number: number | string): string => `/proc/self/fd/${number}`;
  const pipe = fd > 2 && existsSync(linkOf(fd)) ? readlinkSync(linkOf(fd)) : '';
  const readsIt = (link: string): boolean =>
    existsSync(link) && readlinkSync(link) === pipe && (lstatSync(link).mode & 0o400) !== 0;
  return pipe.startsWith('pipe:') && readdirSync(linkOf('')).map(linkOf).some(readsIt);
}

export function isTerminal(fd: number): boolean {
  try {
    return fstatSync(fd).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(fd);
  } catch {
    return false;
  }
}

/** Repeats a call that a non-blocking pipe is not ready for. */
function whenReady(transfer: () => number): number {
  for (let pause = 0.02; ; pause = Math.min(pause * 2, 20)) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(sleeper, 0, 0, pause);
    }
  }
}

export function writeAll(fd: number, data: Uint8Array | string): void {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length;) {
    done += whenReady(() => writeSync(fd, bytes, done, Math.min(bytes.length - done, 2 ** 30)));
  }
}

/** Fills `target` from `position`, or from where the descriptor stands. It reads less only at the end. */
export function readAll(fd: number, target: Uint8Array, position?: number): number {
  let done = 0;
  while (done < target.length) {
    const from = position === undefined ? null : position + done;
    const count = whenReady(() => readSync(fd, target, done, Math.min(target.length - done, 2 ** 30), from));
    if (count === 0) break;
    done += count;
  }
  return done;
}
