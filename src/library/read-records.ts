import { dataError } from '../base/errors.js';
import { quoted } from '../base/wording.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import { columnAt, indexesOf } from '../columns/schema.js';
import type { Head } from '../formats/contract.js';
import { Ledger } from '../formats/ledger.js';
import type { InputOptions } from '../formats/options.js';
import { formatOf } from '../formats/registry.js';
import { Holding } from '../kernel/holding.js';
import { headOf } from '../runtime/reading/binding.js';
import { separateGrain } from '../runtime/reading/pace.js';
import { readAlone } from '../runtime/reading/read-alone.js';
import { openInput } from '../storage/sources/open.js';
import { checkOptions } from './check-options.js';
import { Dataset, type Partition } from './dataset.js';
import { INPUT_RULES } from './options.js';
import { HeldBatch } from './held-batch.js';
import { recordMaker, type RecordMaker } from './record-maker.js';

/** A dataset of a file's rows, in a partition for each 4 MiB. CSV cells are strings, and JSON numbers are doubles. */
export function readRecords<T = Record<string, unknown>>(file: string, options: InputOptions = {}): Dataset<T> {
  checkOptions(options, INPUT_RULES);
  return new Dataset(() => partitionsOf(file, options) as AsyncIterable<Partition<T>>);
}

/** The scanner finds and checks the rows, so that a file is refused here just as the command refuses it. */
async function* partitionsOf(file: string, options: InputOptions): AsyncGenerator<Partition<object>> {
  const context = { options, notify: () => undefined };
  const opened = await headOf(openInput(file, options), context);
  const memory = new Holding();
  try {
    const { head } = opened;
    if (head.isEmpty) return;
    const ledger = new Ledger('refuse');
    const names = head.isOpen ? (head.folderNames ?? []) : head.names();
    refuseTwins(head.input.name, names);
    const columns = names.map((_, index): ColumnExpr => ({
      op: 'column',
      type: 'text',
      column: columnAt(names, index),
    }));
    const make = recordMaker(columns.map(({ column }) => column.name));
    for await (const batches of heldSplits(head, columns, ledger, memory)) {
      yield runsOf(batches, make);
      memory.free();
    }
    formatOf(head.layout).review?.(ledger.findings, head.layout, head.input, context);
  } finally {
    memory.free();
    opened.close();
  }
}

/** One member of a record could hold only one of them. */
function refuseTwins(file: string, names: readonly string[]): void {
  const twin = names.find((name) => indexesOf(names, name).length > 1);
  if (twin !== undefined)
    throw dataError({
      reason: `${file}: two columns are named ${quoted(twin)}`,
      hint: 'the option columns renames them',
    });
}

function heldSplits(head: Head, columns: ColumnExpr[], ledger: Ledger, memory: Holding): AsyncGenerator<HeldBatch[]> {
  head.vouch?.(columns);
  const reading = { input: head.bind(columns), ledger, grain: separateGrain() };
  return readAlone(head, reading, (batch) => new HeldBatch(batch, columns, head.isOpen, memory));
}

function* runsOf(batches: HeldBatch[], make: RecordMaker): Partition<object> {
  for (const batch of batches) yield* batch.runs(make);
}
