import type { Format } from '../contract.js';
import { evenSplits } from '../splits.js';
import type { TextLayout } from './layout.js';
import { Relay } from './relay.js';
import { BATCH_ROOM, type Room, type Scanner } from './scanner.js';
import { TextReader } from './text-reader.js';

/** How any text format is read: in byte ranges, chained by a baton. It need only bring a scanner of the named columns. */
export function readAsText<Own extends TextLayout>(
  scannerOf: (layout: Own, names: readonly string[], room: Room) => Scanner,
): Pick<Format<Own>, 'split' | 'chain' | 'reader'> {
  return {
    split: (body, { bytes, count }) => evenSplits(body, bytes, count),
    chain: (first) => Relay.startingAt(first),
    reader(input, setting) {
      const names = input.columns.map(({ name }) => name);
      const rows = Math.min(BATCH_ROOM.rows, setting.batchRows ?? Infinity);
      return new TextReader(input, scannerOf(input.layout, names, { ...BATCH_ROOM, rows }), setting);
    },
  };
}
