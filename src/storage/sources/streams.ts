// Inputs that can be read only once, from start to end: pipes, compressed files, and text that needs decoding.
import { createReadStream, type Stats } from 'node:fs';
import { ioError } from '../../base/errors.js';
import { peek, type Peeked } from './chunks.js';
import { withoutFooter } from './footer.js';
import { HEAD_BYTES, type OpenOptions } from './options.js';
import { Pipe } from './pipe.js';
import { withoutEndMark, withWholeRows } from './text-end.js';

/** No UTF-8 has the bytes that UTF-16's byte order marks start with. A mark outranks the flag. */
export function needsDecoding(start: Buffer, options: OpenOptions): boolean {
  return start[0] >= 0xfe || (namedEncoding(options) !== undefined && start.toString('utf8', 0, 3) !== '\ufeff');
}

function namedEncoding({ encoding = 'utf-8' }: OpenOptions): string | undefined {
  return /^utf-?8(-sig)?$/i.test(encoding) ? undefined : encoding;
}

/** A stream that owns the descriptor. */
export function streamOf(fd: number, stats: Stats): AsyncIterable<Buffer> & { destroy(): void } {
  if (stats.isFIFO() || stats.isSocket()) return new Pipe(fd);
  return createReadStream('', { fd, highWaterMark: 2 ** 20, autoClose: fd !== 0 });
}

/** `onBytes` hears of the bytes as they pass. */
export async function* metered(
  chunks: AsyncIterable<Buffer>,
  name: string,
  onBytes: (count: number) => void,
): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of chunks) {
      onBytes(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw ioError(name, error);
  }
}

/** A stream's text as UTF-8, without its footer, read as far as the head. `hasGrown` is for a file's own bytes. */
export async function textOf(stored: Peeked, options: OpenOptions, hasGrown?: () => boolean): Promise<Peeked> {
  let chunks: AsyncIterable<Buffer> = stored.chunks;
  if (needsDecoding(stored.start, options))
    chunks = (await import('./decode.js')).decoded(stored, namedEncoding(options));
  if (hasGrown) chunks = withWholeRows(chunks, hasGrown);
  chunks = withoutEndMark(chunks);
  if (options.footer) chunks = withoutFooter(chunks, options.footer);
  const { headWait, mayBeHeader } = options;
  const isFull = (length: number): boolean => length > HEAD_BYTES;
  if (!headWait) return peek(chunks, isFull);
  const lines: string[] = [''];
  const lined = await peek(chunks, (length, latest) => {
    lines.push(...(lines.pop()! + latest.toString('latin1')).split(/[\r\n]+/));
    return isFull(length) || lines.length > (mayBeHeader?.(lines[0]) ? 2 : 1);
  });
  return peek(lined.chunks, isFull, headWait());
}
