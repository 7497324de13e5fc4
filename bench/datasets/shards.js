import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { padded } from './cells.js';

/** Cuts JSON lines, or a CSV file that has no quotes, into a folder of `count` files. Each CSV file gets the header. */
export function shards(count, { isGzipped = false } = {}) {
  return (source, folder) => {
    const table = readFileSync(source);
    const lineEnd = (from) => table.indexOf('\n', from) + 1 || table.length;
    const extension = extname(source);
    const header = table.subarray(0, extension === '.csv' ? lineEnd(0) : 0);

    mkdirSync(folder);
    for (let shard = 1, start = header.length; start < table.length; shard++) {
      const end = lineEnd(Math.max(start, Math.floor((table.length * shard) / count)));
      const bytes = Buffer.concat([header, table.subarray(start, end)]);
      const path = join(folder, `part-${padded(shard, 5)}${extension}`);
      if (isGzipped) writeFileSync(`${path}.gz`, gzipSync(bytes));
      else writeFileSync(path, bytes);
      start = end;
    }
  };
}
