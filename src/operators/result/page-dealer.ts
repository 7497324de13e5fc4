import { Bins } from '../../columns/rows/bins.js';
import { binsFor, markBins, type BinMaker, type ColumnBins, type MarkBins } from '../../columns/rows/column-bins.js';
import type { Vector } from '../../columns/vector.js';
import { headOf, startPage, vectorsOf } from './pages.js';
import type { Rows } from './rows.js';

/** A byte for each row, or nothing if all would be zero. */
export type Marks = Uint8Array | undefined;

export type TakePage = (bucket: number, page: Uint8Array, rowCount: number) => void;

/** The bins for rows of one form. */
interface Form {
  head: Uint8Array[];
  positions: Bins;
  vectors: ColumnBins<Vector>[];
  marks: MarkBins[];
}

/** Deals batches of rows out to buckets, and makes a page of what each has got. A bucket's rows keep their order. */
export class PageDealer {
  private form?: Form;
  private readonly allBins: Bins[] = [];

  /** About `pageRows` are expected in each of `count` buckets. */
  constructor(
    private readonly count: number,
    private readonly pageRows: number,
    private readonly take: TakePage,
  ) {}

  /** `buckets` is in the kernel's memory. A page has a section for each of the `marks`, after its rows. */
  deal(rows: Rows, buckets: Int32Array, marks: readonly Marks[] = []): void {
    if (buckets.length === 0) return;
    const vectors = vectorsOf(rows);
    if (this.form && !fits(this.form, rows, vectors)) {
      this.flush();
      this.free();
    }
    const form = (this.form ??= this.formFor(rows, vectors, marks));
    form.vectors.forEach((bins, index) => bins.deal(vectors[index], buckets));
    form.marks.forEach((bins, index) => bins.deal(marks[index], buckets));
    form.positions.deal(rows.positions, buckets);
  }

  /** Hands over a page for each bucket that has rows. */
  flush(): void {
    if (!this.form) return;
    const { head, positions, vectors, marks } = this.form;
    for (let bucket = 0; bucket < this.count; bucket++) {
      if (positions.sizeOf(bucket) === 0) continue;
      const out = startPage(head);
      out.array(positions.of(bucket));
      for (const bins of vectors) bins.write(bucket, out);
      for (const bins of marks) out.array(bins.of(bucket));
      this.take(bucket, out.finish(), positions.sizeOf(bucket) / 8);
    }
    for (const bins of this.allBins) bins.empty();
  }

  free(): void {
    for (const bins of this.allBins.splice(0)) bins.free();
    this.form = undefined;
  }

  private formFor(rows: Rows, vectors: readonly Vector[], marks: readonly Marks[]): Form {
    const newBins = (itemBytes: number): Bins => {
      const bins = new Bins(this.count, Math.ceil(this.pageRows * itemBytes));
      this.allBins.push(bins);
      return bins;
    };
    const maker: BinMaker = { newBins, rows: newBins(8) };
    return {
      head: headOf(rows),
      positions: maker.rows,
      vectors: vectors.map((vector) => binsFor(vector, maker)),
      marks: marks.map(() => markBins(maker)),
    };
  }
}

function fits(form: Form, rows: Rows, vectors: readonly Vector[]): boolean {
  const isAlike = headOf(rows).every((section, index) => Buffer.compare(section, form.head[index]) === 0);
  return isAlike && form.vectors.every((bins, index) => bins.accepts?.(vectors[index]) ?? true);
}
