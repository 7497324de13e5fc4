import type { ColumnExpr } from '../columns/input-expr.js';
import { columnAt } from '../columns/schema.js';
import type { Head } from '../formats/contract.js';
import { FolderReader } from '../formats/folder-columns.js';
import { Ledger } from '../formats/ledger.js';
import type { InputOptions } from '../formats/options.js';
import { formatOf } from '../formats/registry.js';
import { splitAt } from '../formats/splits.js';
import { headOf } from '../runtime/reading/binding.js';
import { grainOf } from '../runtime/reading/pace.js';
import { openInput } from '../storage/sources/open.js';
import { ownSource } from '../storage/sources/own-source.js';
import { checkOptions } from './check-options.js';
import { Dataset, type Partition } from './dataset.js';
import { INPUT_RULES } from './options.js';
import { HeldBatch } from './held-batch.js';

/** A dataset of a file's rows, in a partition for each 4 MiB. CSV cells are strings, and JSON numbers are doubles. */
export function readRecords<T = Record<string, unknown>>(file: string, options: InputOptions = {}): Dataset<T> {
  checkOptions(options, INPUT_RULES);
  return new Dataset(() => partitionsOf(file, options) as AsyncIterable<Partition<T>>);
}

/** The scanner finds and checks the rows, so that a file is refused here just as the command refuses it. */
async function* partitionsOf(file: string, options: InputOptions): AsyncGenerator<Partition<object>> {
  const context = { options, notify: () => undefined };
  const opened = await headOf(openInput(file, options), context);
  try {
    const { head } = opened;
    if (head.isEmpty) return;
    const ledger = new Ledger('refuse');
    for await (const batches of heldSplits(head, ledger)) yield runsOf(batches);
    formatOf(head.layout).review?.(ledger.findings, head.layout, head.input, context);
  } finally {
    opened.close();
  }
}

async function* heldSplits(head: Head, ledger: Ledger): AsyncGenerator<HeldBatch[]> {
  const { layout, body, isOpen } = head;
  const format = formatOf(layout);
  const names = isOpen ? (head.folderNames ?? []) : head.names();
  const columns = names.map((_, index): ColumnExpr => ({ op: 'column', type: 'text', column: columnAt(names, index) }));
  head.vouch?.(columns);
  const input = head.bind(columns);
  const folders = new FolderReader(input, ledger);
  const splits = format.split(body, grainOf(true));
  const chain = format.chain?.({ offset: body.start, line: layout.line ?? 0 }).shared;
  const reader = await format.reader(input, { source: ownSource(head.input), ledger, base: 0, stride: 1, chain });
  try {
    for (let index = 0; index !== splits.count; index++) {
      const split = await reader.open(splitAt(splits, index));
      const held: HeldBatch[] = [];
      for await (const batch of split.batches) held.push(new HeldBatch(folders.extend(batch), columns, isOpen));
      yield held;
      if (split.isFinal) break;
    }
  } finally {
    reader.free();
  }
}

function* runsOf(batches: HeldBatch[]): Partition<object> {
  for (const batch of batches) yield* batch.runs();
}
