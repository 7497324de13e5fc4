// A slice is the pages between two bounds of a result. Putting each in order puts the whole result in order.
import { copyInto } from '../../base/arrays.js';
import { pack, totalLength } from '../../columns/texts/spans.js';
import type { Texts } from '../../columns/texts/texts.js';
import { WireReader } from '../../columns/wire.js';
import { withScratch } from '../../kernel/scratch.js';
import { readRows } from '../../operators/result/pages.js';
import { orderOf, stack, type Rows } from '../../operators/result/rows.js';
import { discard, fetchStored, type Stored } from '../tables/spill-store.js';

export interface Slice {
  pages: Stored[];
  /** How many rows come before it, and how many of its own are wanted. */
  start: number;
  length: number;
}

/** The pages as one batch, in scratch memory. */
export function readPages(pages: readonly Stored[]): Rows {
  return stack(pages.map((page) => readRows(new WireReader(fetchStored(page)))));
}

/** The bytes of a slice of printed lines. They are written in `spare` if they fit. */
export function assemble({ pages, length }: Slice, spare?: Uint8Array): Uint8Array {
  return withScratch(() => {
    const rows = readPages(pages);
    const lines = (rows.columns[0] as Texts).take(orderOf(rows, length)).spans();
    const size = totalLength(lines);
    const buffer = spare && spare.buffer.byteLength >= size ? spare.buffer : new ArrayBuffer(Math.ceil(size * 1.25));
    const result = new Uint8Array(buffer, 0, size);
    copyInto(result, pack(lines).bytes);
    discard(pages);
    return result;
  });
}
