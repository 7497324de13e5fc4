import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

/** The lines of a file that ends in a newline, read a block at a time. */
export function* readLines(path) {
  const descriptor = openSync(path);
  const block = Buffer.allocUnsafe(1 << 16);
  const decoder = new StringDecoder();
  let unfinished = '';
  try {
    for (let size = readSync(descriptor, block); size > 0; size = readSync(descriptor, block)) {
      const lines = (unfinished + decoder.write(block.subarray(0, size))).split('\n');
      unfinished = lines.pop();
      yield* lines;
    }
  } finally {
    closeSync(descriptor);
  }
}
