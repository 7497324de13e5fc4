// Bytes as an async sequence of buffers, which is what pipes, codecs and decoders hand each other.
import { setImmediate } from 'node:timers/promises';
import { ioError, withPath } from '../../base/errors.js';
import { readAll, writeAll } from '../descriptors.js';
import { openNamelessFile, TEMPORARY_HINT } from '../nameless-file.js';

const CHUNK_BYTES = 2 ** 20;

export interface Peeked {
  /** The first bytes: enough, unless the stream has ended. */
  start: Buffer;
  hasEnded: boolean;
  /** All of the stream, from its first byte. */
  chunks: AsyncIterableIterator<Buffer, void>;
}

/** Reads ahead until `isEnough` holds for the number of bytes and the latest chunk, or until `enough` resolves. */
export async function peek(
  chunks: AsyncIterable<Buffer>,
  isEnough: (length: number, latest: Buffer) => boolean,
  enough?: Promise<void>,
): Promise<Peeked> {
  const iterator = chunks[Symbol.asyncIterator]();
  const seen: Buffer[] = [];
  const unread: Promise<IteratorResult<Buffer, void>>[] = [];
  let hasEnded = false;
  for (let length = 0; ;) {
    const coming = iterator.next();
    const next = await (enough ? Promise.race([enough, coming]) : coming);
    if (!next) unread.push(coming);
    hasEnded = next?.done ?? false;
    if (!next || next.done) break;
    seen.push(next.value);
    if (isEnough((length += next.value.length), next.value)) break;
  }
  const start = seen.length === 1 ? seen[0] : Buffer.concat(seen);
  unread.unshift(Promise.resolve({ value: start }));
  const replay: AsyncIterableIterator<Buffer, void> = {
    [Symbol.asyncIterator]: () => replay,
    next: () => unread.shift() ?? iterator.next(),
    return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
  };
  return { start, hasEnded, chunks: replay };
}

/** Ends with the signal's reason, even while it waits for a chunk that never comes. */
export async function* abortable(chunks: AsyncIterable<Buffer>, signal: AbortSignal): AsyncGenerator<Buffer> {
  const iterator = chunks[Symbol.asyncIterator]();
  let interrupt: (reason: unknown) => void;
  const onAbort = (): void => interrupt(signal.reason);
  signal.addEventListener('abort', onAbort);
  try {
    for (;;) {
      const next = await new Promise<IteratorResult<Buffer>>((resolve, reject) => {
        interrupt = reject;
        signal.throwIfAborted();
        iterator.next().then(resolve, reject);
      });
      if (next.done) return;
      yield next.value;
    }
  } finally {
    signal.removeEventListener('abort', onAbort);
    iterator.return?.().catch(() => undefined);
  }
}

/** Up to `length` bytes of a file, from `position` or from where the descriptor stands. */
export function readAt(name: string, fd: number, position: number | undefined, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  const count = withPath(name, () => readAll(fd, bytes, position));
  return bytes.subarray(0, count);
}

/** A stretch of a file, or with no `position` the rest of it. */
export async function* fileChunks(
  name: string,
  fd: number,
  position?: number,
  length = Infinity,
): AsyncGenerator<Buffer> {
  for (let done = 0; done < length; done += CHUNK_BYTES) {
    // Reading blocks, so this is where timers and other threads' messages get their turn.
    if (done > 0) await setImmediate();
    const chunk = readAt(
      name,
      fd,
      position === undefined ? undefined : position + done,
      Math.min(length - done, CHUNK_BYTES),
    );
    yield chunk;
    if (chunk.length < CHUNK_BYTES) return;
  }
}

/** Copies a stream to a nameless file, for a format that starts at its end. `own` is given the file to close. */
export async function spool(chunks: AsyncIterable<Buffer>, own: (fd: number) => void): Promise<number> {
  const fd = openNamelessFile();
  own(fd);
  for await (const chunk of chunks) {
    try {
      writeAll(fd, chunk);
    } catch (error) {
      throw ioError('a temporary copy of the input', error, TEMPORARY_HINT);
    }
  }
  return fd;
}
