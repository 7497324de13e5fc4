import type { SchemaElement, SchemaTree } from 'hyparquet';
import { copyInto } from '../../base/arrays.js';
import { NO_TEXT } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { Holding } from '../../kernel/holding.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { ParquetFile, RowGroup } from './file.js';
import { PageReader, type Page } from './pages.js';
import { valuesOf, type Values } from './values.js';

/** Some rows of one leaf of the schema. */
export interface Entries {
  /** The bytes of each entry. One that is no value lies at `NO_TEXT`. */
  cells: Texts;
  /** Whether they are known to be strings of ASCII. */
  isAscii: boolean;
  /** Whether all are known to be values. */
  isFull: boolean;
  /** A level for each entry and then a zero, in scratch memory. */
  levels: (name: 'definitions' | 'repetitions') => Int32Array;
}

/** The entries of a page from `start` to `end`. */
interface Stretch {
  page: OpenPage;
  start: number;
  end: number;
}

type OpenPage = Omit<Page, 'values'> & Values & { taken: number; valuesTaken: number };

/** Reads one leaf of one row group from its start, and holds only the pages of the rows that were last taken. */
export class LeafCursor {
  private readonly pages: PageReader;
  private readonly element: SchemaElement;
  private entriesLeft: number;
  private rowsLeft: number;
  private page?: OpenPage;
  private dictionary?: OpenPage;
  private held: Holding[] = [];

  constructor(
    private readonly file: ParquetFile,
    group: RowGroup,
    path: SchemaTree[],
  ) {
    const leaf = path[path.length - 1];
    const chunk = file.chunkOf(group, leaf);
    this.pages = new PageReader(file, chunk, path);
    this.element = leaf.element;
    this.entriesLeft = Number(chunk.num_values);
    this.rowsLeft = group.rows;
  }

  take(rows: number): Entries {
    this.free([this.page?.memory, this.dictionary?.memory]);
    const stretches = this.stretchesOf(rows);
    this.rowsLeft -= rows;
    if (this.rowsLeft === 0 && this.entriesLeft !== 0) throw new Error('a column has too many values');
    const count = stretches.reduce((sum, { start, end }) => sum + end - start, 0);
    const spans = scratch.integers(2 * count);
    stretches.reduce((out, stretch) => this.spread(stretch, out), spans.byteOffset);

    const levels: Entries['levels'] = (name) => {
      const all = scratch
        .integers(count + 1)
        .fill(name === 'definitions' ? this.pages.maxDefinition : 0)
        .fill(0, count);
      let at = 0;
      for (const { page, start, end } of stretches) {
        if (page[name]) copyInto(all, page[name].subarray(start, end), at);
        at += end - start;
      }
      return all;
    };
    const isAscii = stretches.every(({ page }) => page.isAscii);
    const isFull = stretches.every(({ page }) => page.valueCount === page.entries);
    return { cells: Texts.ofSpans(spans), isAscii, isFull, levels };
  }

  /** Passes over rows of a leaf that is in no list. */
  skip(rows: number): void {
    this.rowsLeft -= rows;
    this.entriesLeft -= rows;
    while (rows > 0) {
      const { page } = this;
      if (page && page.taken < page.entries) {
        const count = Math.min(rows, page.entries - page.taken);
        const levels = page.definitions?.subarray(page.taken).byteOffset;
        page.valuesTaken += levels ? kernel.countLevel(levels, count, this.pages.maxDefinition) : count;
        page.taken += count;
        rows -= count;
      } else {
        const passed = this.pages.skip(rows);
        if (passed === 0) this.openPage();
        rows -= passed;
      }
    }
  }

  free(except: (Holding | undefined)[] = []): void {
    for (const memory of this.held) if (!except.includes(memory)) memory.free();
    this.held = this.held.filter((memory) => except.includes(memory));
  }

  /** A row starts at each entry that repeats no list, and may run on into the next page. */
  private stretchesOf(rows: number): Stretch[] {
    const stretches: Stretch[] = [];
    let wanted = rows;
    while (this.entriesLeft > 0 && (wanted > 0 || this.page?.repetitions)) {
      const page = this.pageWithEntries();
      const { repetitions, entries, taken: start } = page;
      const end = repetitions
        ? kernel.passRows(repetitions.byteOffset, start, entries, wanted)
        : Math.min(start + wanted, entries);
      wanted -= repetitions ? kernel.countLevel(repetitions.byteOffset + 4 * start, end - start, 0) : end - start;
      stretches.push({ page, start, end });
      page.taken = end;
      this.entriesLeft -= end - start;
      if (end < entries) break;
    }
    if (wanted > 0) throw new Error('a column has too few values');
    return stretches;
  }

  private pageWithEntries(): OpenPage {
    while (!this.page || this.page.taken === this.page.entries) this.openPage();
    return this.page;
  }

  private openPage(): void {
    const page = this.pages.next(this.held[this.held.push(new Holding()) - 1]);
    if (page.isDictionary && this.dictionary) throw new Error('a column has two dictionaries');
    const values = valuesOf(page, this.element, this.file.library, this.dictionary);
    this[page.isDictionary ? 'dictionary' : 'page'] = { ...page, ...values, taken: 0, valuesTaken: 0 };
  }

  /** Writes a span for each entry at `out`, and returns where they end. */
  private spread({ page, start, end }: Stretch, out: number): number {
    const values = [page.stored, page.codes?.byteOffset ?? 0, page.valuesTaken] as const;
    const levels = [page.definitions?.subarray(start).byteOffset ?? 0, this.pages.maxDefinition, end - start] as const;
    page.valuesTaken = kernel.spreadEntries(...values, ...levels, NO_TEXT, out);
    if (page.valuesTaken < 0) throw new Error('a value is not in its dictionary');
    return out + 8 * (end - start);
  }
}
