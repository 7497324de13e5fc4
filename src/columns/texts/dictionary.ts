import { Matching } from '../../kernel/bindings.generated.js';
import { heap } from '../../kernel/instance.js';
import { KeyTable } from '../keys/key-table.js';
import { repeatsIn } from './repeats.js';
import type { Texts } from './texts.js';

/** A column as a code for each row, and the text of each code. `values` only ever grows. */
export interface Coded {
  codes: Int32Array;
  values: readonly string[];
}

const MAX_BYTES = 8 * 2 ** 20;

/** Remembers a column's distinct cells from batch to batch, so that each is decoded once. */
export class Dictionary {
  private table?: KeyTable;
  private values: string[] = [];

  encode(spans: Int32Array): Coded {
    if (!this.table || this.table.bytes > MAX_BYTES) {
      this.free();
      this.table = new KeyTable(Matching.Bytes);
      this.values = [];
    }
    const { ids, firstRows } = this.table.intern(spans);
    const bytes = heap();
    for (const row of firstRows) {
      const start = spans[2 * row];
      this.values.push(bytes.toString('utf8', start, start + spans[2 * row + 1]).normalize('NFC'));
    }
    return { codes: ids, values: this.values };
  }

  free(): void {
    this.table?.free();
  }
}

/** The cells of one batch, each decoded once and left as it is. */
export function distinctOf(cells: Texts): Coded {
  const { ids, firstRows } = repeatsIn(cells);
  return { codes: ids, values: cells.take(firstRows).strings() };
}

/** Applies a function once to each value of a dictionary, however many batches use it. */
export class Memo<T> {
  private values: readonly string[] = [];
  private results: T[] = [];

  constructor(private readonly compute: (value: string) => T) {}

  /** The result for each code. The array keeps its identity for as long as `values` does. */
  of(values: readonly string[]): readonly T[] {
    if (values !== this.values) {
      this.values = values;
      this.results = [];
    }
    const { results } = this;
    while (results.length < values.length) results.push(this.compute(values[results.length]));
    return results;
  }
}
