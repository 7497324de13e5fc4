import type { Batch } from '../../columns/batch.js';
import type { Head, Input } from '../../formats/contract.js';
import { FolderReader } from '../../formats/folder-columns.js';
import type { Ledger } from '../../formats/ledger.js';
import { formatOf } from '../../formats/registry.js';
import { splitAt, type Grain } from '../../formats/splits.js';
import { withScratch } from '../../kernel/scratch.js';
import { ownSource } from '../../storage/sources/own-source.js';

/** Reads a bound input on this thread, outside any run. For each split, it yields what `take` made of its batches. */
export async function* readAlone<T>(
  { layout, body, input: open }: Head,
  { input, ledger, grain }: { input: Input; ledger: Ledger; grain: Grain },
  take: (batch: Batch) => T,
): AsyncGenerator<T[]> {
  const format = formatOf(layout);
  const splits = format.split(body, grain);
  const folders = new FolderReader(input, ledger);
  const chain = format.chain?.({ offset: body.start, line: layout.line ?? 0 }).shared;
  const reader = await format.reader(input, { source: ownSource(open), ledger, base: 0, stride: 1, chain });
  try {
    for (let index = 0; index !== splits.count; index++) {
      const split = await reader.open(splitAt(splits, index));
      const taken: T[] = [];
      for await (const batch of split.batches) taken.push(withScratch(() => take(folders.extend(batch))));
      yield taken;
      if (split.isFinal) break;
    }
  } finally {
    reader.free();
  }
}
