import { closeSync, fstatSync, openSync } from 'node:fs';
import { readAll } from '../descriptors.js';
import { withPath } from '../../base/errors.js';
import { STANDARD_INPUT } from './expand.js';
import { footerStart, TAIL_BYTES } from './footer.js';
import { HEAD_BYTES, type SourceOptions } from './options.js';
import { isGzip, needsDecoding, streamOf, textOf } from './streams.js';

/** An input whose head has been read. Its text is UTF-8, and has no footer. */
export interface OpenInput {
  name: string;
  head: Buffer;
  /** The length of its text, where that is known. */
  size?: number;
  /** A file that can be read at any offset, or else all the text in order. */
  content: { fd: number } | { chunks: AsyncIterable<Buffer>; bytesRead(): number };
  isGzip: boolean;
  close(): void;
}

export async function openInput(path: string, options: SourceOptions): Promise<OpenInput> {
  const isStandard = path === STANDARD_INPUT;
  const name = isStandard ? 'stdin' : path;
  const fd = isStandard ? 0 : withPath(name, () => openSync(path, 'r'));
  const stats = withPath(name, () => fstatSync(fd));
  // Standard input may stand anywhere in a file, and a file under /proc claims to be empty.
  if (!isStandard && stats.isFile() && stats.size > 0 && !needsDecoding(options)) {
    const head = readAt(name, fd, 0, Math.min(stats.size, HEAD_BYTES));
    if (!isGzip(head)) {
      const size = sizeWithoutFooter(name, fd, head.length < HEAD_BYTES ? head.length : stats.size, options.footer);
      return { name, head: head.subarray(0, size), size, content: { fd }, isGzip: false, close: () => closeSync(fd) };
    }
  }

  const stream = streamOf(fd, stats);
  let bytesRead = 0;
  try {
    const text = await textOf(stream, name, options, (count) => (bytesRead += count));
    return {
      name,
      head: text.start.subarray(0, HEAD_BYTES),
      size: text.hasEnded ? text.start.length : undefined,
      content: { chunks: text.chunks, bytesRead: () => bytesRead },
      isGzip: text.isGzip,
      close: () => void stream.destroy(),
    };
  } catch (error) {
    stream.destroy();
    throw error;
  }
}

function sizeWithoutFooter(name: string, fd: number, size: number, footer = 0): number {
  if (footer === 0) return size;
  const start = Math.max(size - TAIL_BYTES, 0);
  return start + footerStart(readAt(name, fd, start, size - start), footer, start === 0);
}

function readAt(name: string, fd: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  const count = withPath(name, () => readAll(fd, bytes, position));
  return bytes.subarray(0, count);
}
