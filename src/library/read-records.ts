import { parse } from 'csv-parse/sync';
import { cutsOf, rangeOf } from '../runtime/reading/partitions.js';
import type { Batch } from '../formats/text/text-batch.js';
import { byteSource } from '../storage/sources/byte-source.js';
import { parserOptions } from '../formats/csv/sample.js';
import { reviewInput } from '../formats/findings.js';
import { Head } from '../formats/text/head.js';
import { parseRecords } from '../formats/json/records.js';
import type { Layout } from '../formats/text/layout.js';
import { openInput } from '../storage/sources/open.js';
import type { InputOptions } from '../formats/options.js';
import { RowReader } from '../formats/text/row-reader.js';
import { StreamWindow } from '../storage/sources/stream-window.js';
import { withScratch } from '../kernel/scratch.js';
import type { Texts } from '../columns/texts.js';
import type { Doubt } from '../columns/vector.js';
import { checkOptions } from './check-options.js';
import { Dataset } from './dataset.js';

/** A dataset of a file's rows, in a partition for each 4 MiB. CSV cells are strings, and JSON numbers are doubles. */
export function readRecords<T = Record<string, unknown>>(file: string, options: InputOptions = {}): Dataset<T> {
  checkOptions(options);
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
  let reader: RowReader | undefined;
  let streamError: unknown;
  try {
    head = new Head(open, options, ignore);
    if (head.isEmpty) return;
    const { layout } = head;
    const cuts = cutsOf(layout.start, open.size, true);
    if ('chunks' in content) window.feed(content.chunks, cuts.size).catch((error: unknown) => (streamError = error));
    const source = byteSource(
      'fd' in content ? { ...content, size: open.size! } : { window: window.shared },
      open.name,
    );
    reader = new RowReader(head.bind([]), source, 'refuse', 0);

    for (let index = 0, next = layout.start, line = layout.line; next < Infinity && index !== cuts.count; index++) {
      const range = rangeOf(cuts, index);
      const extent = await reader.ranges.measure(range, next);
      const batches: object[][] = [];
      for await (const scan of reader.ranges.scans(range, extent)) {
        batches.push(recordsOf(reader.open(scan, line), reader, layout));
        line += scan.lines;
      }
      source.release(range.end);
      next = extent.isFinal ? Infinity : extent.next;
      yield batches.flat();
    }
    reviewInput(reader.findings, head, options.footer !== undefined, ignore);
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

function recordsOf(batch: Batch, reader: RowReader, layout: Layout): object[] {
  const rows = withScratch(() => {
    const doubts: Doubt[] = [];
    const written = batch.read({ op: 'record', type: 'text' }, doubts) as Texts;
    reader.settle(new Map(doubts.flatMap((doubt) => ('fault' in doubt ? [[doubt.row, doubt.fault]] : []))));
    return written.strings();
  });
  if (layout.format === 'json') return parseRecords(rows);
  return parse(rows.join('\n'), { ...parserOptions(layout), comment: undefined }).map((cells) =>
    Object.fromEntries(layout.names.map((name, index) => [name, cells.at(index) ?? ''])),
  );
}
