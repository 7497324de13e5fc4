import { LIMITS } from '../../base/limits.js';
import type { Block } from './block.js';
import { RECORD_TOO_LONG, UNCLOSED_QUOTE } from './scan-issues.js';
import type { Scan, Scanner } from './scanner.js';

/** An unfinished record longer than this is scanned again only when it has doubled, so that time stays linear. */
const EAGER_BYTES = 2 ** 20;

/** Scans a stream's records from `offset` on, each as soon as it is whole. A scan lasts until the next is asked for. */
export async function* liveScans(
  chunks: AsyncIterable<Buffer>,
  offset: number,
  scanner: Scanner,
  block: Block,
): AsyncGenerator<Scan> {
  /** The text from `start` to `end`, in which the records before `offset` have been taken. */
  let pending: Buffer[] = [];
  let [start, end, wanted] = [0, 0, offset];
  block.isLive = true;

  function* takeWhole(isLast: boolean): Generator<Scan> {
    const text = Buffer.concat(pending);
    block.hold(text, isLast, start);
    for (let isFull = true; isFull;) {
      const scan = scanner.scan(block, offset, block.end);
      ({ isFull, next: offset } = scan);
      const cut = isFull ? 0 : block.end - offset;
      const deadEnd = cut > LIMITS.recordBytes ? RECORD_TOO_LONG : isLast && cut > 0 ? UNCLOSED_QUOTE : undefined;
      yield { ...scan, deadEnd: scan.deadEnd ?? deadEnd };
    }
    const kept = Math.max(offset - scanner.lookBehind, start);
    pending = [text.subarray(kept - start)];
    start = kept;
    wanted = end - offset > EAGER_BYTES ? Math.min(2 * end - offset, offset + LIMITS.recordBytes + 4) : end;
  }

  for await (const chunk of chunks) {
    pending.push(chunk);
    end += chunk.length;
    if (end >= wanted) yield* takeWhole(false);
  }
  yield* takeWhole(true);
}
