import type { Batch } from '../columns/batch.js';
import type { ColumnExpr, InputExpr } from '../columns/input-expr.js';
import { columnAt } from '../columns/schema.js';
import type { Head, SplitReader } from '../formats/contract.js';
import { parseRecords } from '../formats/json/records.js';
import { Ledger } from '../formats/ledger.js';
import type { InputOptions } from '../formats/options.js';
import { formatOf, openHead } from '../formats/registry.js';
import { splitAt } from '../formats/splits.js';
import { grainOf } from '../runtime/reading/pace.js';
import { byteSource } from '../storage/sources/byte-source.js';
import { openInput } from '../storage/sources/open.js';
import { StreamWindow } from '../storage/sources/stream-window.js';
import { withScratch } from '../kernel/scratch.js';
import { asTexts, type Doubt } from '../columns/vector.js';
import { checkOptions } from './check-options.js';
import { Dataset } from './dataset.js';
import { INPUT_RULES } from './options.js';

/** A dataset of a file's rows, in a partition for each 4 MiB. CSV cells are strings, and JSON numbers are doubles. */
export function readRecords<T = Record<string, unknown>>(file: string, options: InputOptions = {}): Dataset<T> {
  checkOptions(options, INPUT_RULES);
  return new Dataset(() => partitionsOf(file, options) as AsyncIterable<T[]>);
}

/** The scanner finds and checks the rows, so that a file is refused here just as the command refuses it. */
async function* partitionsOf(file: string, options: InputOptions): AsyncGenerator<object[]> {
  const ignore = (): void => undefined;
  const open = await openInput(file, options);
  const { content } = open;
  const window = new StreamWindow();
  // Waiting on shared memory does not keep the event loop alive.
  const timer = setInterval(ignore, 1000);
  let head: Head | undefined;
  let reader: SplitReader | undefined;
  let streamError: unknown;
  try {
    const context = { options, notify: ignore };
    head = await openHead(open, context);
    if (head.isEmpty) return;
    const { layout, body } = head;
    const format = formatOf(layout);
    const splits = format.split(body, grainOf(true));
    if ('chunks' in content) window.feed(content.chunks, splits.size).catch((error: unknown) => (streamError = error));
    const source = byteSource(
      'fd' in content ? { ...content, size: open.size! } : { window: window.shared },
      open.name,
    );
    const names = head.isOpen ? undefined : head.names();
    const columns = names?.map((_, index): ColumnExpr => ({
      op: 'column',
      type: 'text',
      column: columnAt(names, index),
    }));
    const ledger = new Ledger('refuse');
    const chain = format.chain?.({ offset: body.start, line: layout.line ?? 0 }).shared;
    head.vouch?.(columns ?? []);
    reader = await format.reader(head.bind(columns ?? []), { source, ledger, base: 0, stride: 1, chain });

    for (let index = 0; index !== splits.count; index++) {
      const split = await reader.open(splitAt(splits, index));
      const records: object[][] = [];
      for await (const batch of split.batches) records.push(recordsOf(batch, columns));
      yield records.flat();
      if (split.isFinal) break;
    }
    format.review?.(ledger.findings, layout, open, context);
  } catch (error) {
    throw streamError ?? error;
  } finally {
    clearInterval(timer);
    window.stop();
    reader?.free();
    head?.free();
    open.close();
  }
}

function recordsOf(batch: Batch, columns?: ColumnExpr[]): object[] {
  const leaves: InputExpr[] = columns ?? [{ op: 'record', type: 'text' }];
  const cells = withScratch(() => {
    const doubts: Doubt[] = [];
    const vectors = leaves.map((leaf) => batch.read(leaf, doubts));
    batch.settle(new Map(doubts.flatMap((doubt) => ('fault' in doubt ? [[doubt.row, doubt.fault]] : []))));
    return vectors.map((vector) => asTexts(vector).strings());
  });
  if (!columns) return parseRecords(cells[0]);
  return cells[0].map((_, row) =>
    Object.fromEntries(columns.map(({ column }, index) => [column.name, cells[index][row]])),
  );
}
