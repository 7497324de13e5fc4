// `--footer N` drops an input's last N lines that are not blank, before anything reads them.
import { usageError } from '../../base/errors.js';
import { readAt } from './chunks.js';

/** How much of an input's end is searched for its footer. */
const TAIL_BYTES = 2 ** 20;

/** Where in `tail` the footer starts. `isWhole` says that nothing comes before `tail`. */
function footerStart(tail: Buffer, lineCount: number, isWhole: boolean): number {
  const lines = [...tail.toString('latin1').matchAll(/[^\r\n]+/g)].filter(([line]) => /[^\s,;|]/.test(line));
  if (lines.length > lineCount) return lines[lines.length - lineCount].index;
  if (isWhole) return 0;
  throw usageError('--footer reaches past the limit of 1 MiB');
}

export function sizeWithoutFooter(name: string, fd: number, size: number, footer = 0): number {
  if (footer === 0) return size;
  const start = Math.max(size - TAIL_BYTES, 0);
  return start + footerStart(readAt(name, fd, start, size - start), footer, start === 0);
}

export async function* withoutFooter(chunks: AsyncIterable<Buffer>, lineCount: number): AsyncGenerator<Buffer> {
  const held: Buffer[] = [];
  let heldBytes = 0;
  let isWhole = true;
  for await (const chunk of chunks) {
    held.push(chunk);
    heldBytes += chunk.length;
    while (heldBytes - held[0].length >= TAIL_BYTES) {
      heldBytes -= held[0].length;
      isWhole = false;
      yield held.shift()!;
    }
  }
  const tail = Buffer.concat(held);
  yield tail.subarray(0, footerStart(tail, lineCount, isWhole));
}
