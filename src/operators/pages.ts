// Puts printed rows in order without holding them all in one place. Any thread cuts its rows into pages at common
// bounds; any thread then makes a slice of the result from the pages between two bounds.
import { Buckets } from '../columns/buckets.js';
import { scratch, withScratch } from '../kernel/scratch.js';
import { gatherIntegers, gatherSpans } from '../columns/selection.js';
import { pack, readTexts, totalLength, writeTexts } from '../columns/spans.js';
import { TextLog } from '../columns/text-store.js';
import type { Texts } from '../columns/texts.js';
import { copyInto, range } from '../base/arrays.js';
import { WireReader, WireWriter } from '../columns/wire.js';
import { inOrder, joinRanks, rankAt, slicesOf, takeRanks, type Rank, type Ranks } from './order.js';

export interface Page<Bytes = Uint8Array> {
  slice: number;
  rowCount: number;
  bytes: Bytes;
}

/** Some rows' ranks, and how many bytes of result each stands for. */
export type Sample = (Rank & { weight: number })[];

const SAMPLE_SIZE = 2048;

/** Printed rows in no order. */
export class PrintedRows {
  private readonly lines = new TextLog();
  private readonly batches: Ranks[] = [];

  /** Both are copied out of scratch memory. */
  add(lines: Texts, ranks: Ranks): void {
    this.lines.append(lines);
    this.batches.push(joinRanks([ranks]));
  }

  sample(): Sample {
    const ranks = joinRanks(this.batches);
    const count = Math.min(this.lines.length, SAMPLE_SIZE);
    const weight = this.lines.bytes / count;
    return Array.from({ length: count }, (_, i) => ({
      ...rankAt(ranks, Math.floor((i * this.lines.length) / count)),
      weight,
    }));
  }

  /** Cuts the rows, or the first `limit` of them, at `bounds`. */
  pages(bounds: readonly Rank[], limit = Infinity): Page[] {
    return withScratch(() => {
      const all = joinRanks(this.batches);
      const rows = this.lines.length > limit ? inOrder(all).subarray(0, limit) : range(0, this.lines.length);
      const ranks = takeRanks(all, rows);
      const slices = Buckets.ofIndexes(slicesOf(ranks, bounds), bounds.length + 1);
      const filled = Array.from(range(0, bounds.length + 1)).filter((slice) => slices.of(slice).length > 0);
      return filled.map((slice) => {
        const own = slices.of(slice);
        return {
          slice,
          rowCount: own.length,
          bytes: withScratch(() => this.page(takeRanks(ranks, own), gatherIntegers(rows, own))),
        };
      });
    });
  }

  free(): void {
    this.lines.free();
  }

  private page({ positions, keys }: Ranks, rows: Int32Array): Uint8Array {
    const out = new WireWriter();
    out.array(positions);
    out.array(Int32Array.from(keys ?? [], (key) => key.length));
    out.array(Buffer.from(keys?.join('') ?? '', 'latin1'));
    writeTexts(out, this.lines.take(rows));
    return out.finish();
  }
}

/** Bounds that cut a result like this sample into slices of about `sliceWeight`. */
export function boundsOf(sample: Sample, sliceWeight: number): Rank[] {
  const positions = Float64Array.from(sample, ({ position }) => position);
  const keys = sample.at(0)?.key === undefined ? undefined : sample.map(({ key }) => key!);
  const bounds: Rank[] = [];
  let weight = 0;
  for (const index of withScratch(() => Array.from(inOrder({ positions, keys })))) {
    if (weight >= sliceWeight) {
      bounds.push(sample[index]);
      weight = 0;
    }
    weight += sample[index].weight;
  }
  return bounds;
}

/** The first `limit` rows of one slice's pages, in order. They are written in `spare` if they fit. */
export function assemble(pages: readonly Uint8Array[], limit: number, spare?: Uint8Array): Uint8Array {
  return withScratch(() => {
    const read = pages.map(readPage);
    const ranks = joinRanks(read.map((page) => page.ranks));
    const spans = scratch.integers(ranks.positions.length * 2);
    let filled = 0;
    for (const { lines } of read) {
      copyInto(spans, lines.spans(), filled);
      filled += lines.length * 2;
    }
    const ordered = gatherSpans(spans, inOrder(ranks).subarray(0, limit));
    const size = totalLength(ordered);
    const buffer = spare && spare.buffer.byteLength >= size ? spare.buffer : new ArrayBuffer(Math.ceil(size * 1.25));
    const result = new Uint8Array(buffer, 0, size);
    copyInto(result, pack(ordered).bytes);
    return result;
  });
}

function readPage(page: Uint8Array): { ranks: Ranks; lines: Texts } {
  const input = new WireReader(page);
  const positions = input.doubles();
  const lengths = input.integers();
  const joined = input.bytes().toString('latin1');
  let start = 0;
  const keys = lengths.length > 0 ? Array.from(lengths, (length) => joined.slice(start, (start += length))) : undefined;
  return { ranks: { positions, keys }, lines: readTexts(input) };
}
