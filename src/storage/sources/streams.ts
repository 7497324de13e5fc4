// Inputs that can be read only once, from start to end: pipes, gzip, and text that needs decoding.
import { createReadStream, type Stats } from 'node:fs';
import type { Readable } from 'node:stream';
import { ioError } from '../../base/errors.js';
import { withoutFooter } from './footer.js';
import { HEAD_BYTES, type SourceOptions } from './options.js';

export interface Peeked {
  /** The first bytes: as many as were asked for, or more, unless the stream has ended. */
  start: Buffer;
  hasEnded: boolean;
  /** All of the stream, from its first byte. */
  chunks: AsyncIterable<Buffer>;
}

export function isGzip(start: Buffer): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

export function needsDecoding({ encoding }: SourceOptions): boolean {
  return encoding !== undefined && !/^utf-?8(-sig)?$/i.test(encoding);
}

/** A stream that owns the descriptor. A pipe is read by the event loop, so that no blocked read outlasts the run. */
export function streamOf(fd: number, stats: Stats): Readable {
  if (!stats.isFIFO() && !stats.isSocket())
    return createReadStream('', { fd, highWaterMark: 2 ** 20, autoClose: fd !== 0 });
  const { Socket } = process.getBuiltinModule('node:net');
  return new Socket({ fd, readable: true, writable: false });
}

/** A stream's text as UTF-8, inflated and without its footer. `onBytes` hears of the bytes as they are stored. */
export async function textOf(
  stream: Readable,
  name: string,
  options: SourceOptions,
  onBytes: (count: number) => void,
): Promise<Peeked & { isGzip: boolean }> {
  const stored = await peek(counted(stream, name, onBytes), 2);
  let { chunks } = stored;
  if (isGzip(stored.start)) chunks = (await import('./gunzip.js')).gunzipped(chunks, name);
  if (needsDecoding(options)) chunks = (await import('./decode.js')).decoded(chunks, options.encoding!);
  if (options.footer) chunks = withoutFooter(chunks, options.footer);
  return { ...(await peek(chunks, HEAD_BYTES + 1)), isGzip: isGzip(stored.start) };
}

async function* counted(stream: Readable, name: string, onBytes: (count: number) => void): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      onBytes(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw ioError(name, error);
  }
}

async function peek(chunks: AsyncIterable<Buffer>, wanted: number): Promise<Peeked> {
  const iterator = chunks[Symbol.asyncIterator]();
  const seen: Buffer[] = [];
  let length = 0;
  while (length < wanted) {
    const next = await iterator.next();
    if (next.done) break;
    seen.push(next.value);
    length += next.value.length;
  }
  const start = Buffer.concat(seen);
  async function* replay(): AsyncGenerator<Buffer> {
    yield start;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { start, hasEnded: length < wanted, chunks: replay() };
}
