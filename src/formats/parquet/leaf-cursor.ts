import type { SchemaElement, SchemaTree } from 'hyparquet';
import { Texts } from '../../columns/texts.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { ParquetFile, RowGroup } from './file.js';
import { PageReader, type Page } from './pages.js';
import { NO_VALUE, valuesOf, type Values } from './values.js';

/** Some rows of one leaf of the schema. */
export interface Entries {
  /** The bytes of each entry. One that is no value has the address `NO_VALUE`. */
  cells: Texts;
  definitions: Uint32Array[];
  repetitions: Uint32Array[];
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
  private dictionary?: Values;
  private readonly spent: Values[] = [];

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
    release(this.spent.splice(0));
    const stretches = this.stretchesOf(rows);
    this.rowsLeft -= rows;
    if (this.rowsLeft === 0 && this.entriesLeft !== 0) throw new Error('a column has too many values');
    const spans = scratch.integers(2 * stretches.reduce((sum, { start, end }) => sum + end - start, 0));
    stretches.reduce((at, stretch) => this.spread(stretch, spans, at), 0);
    const levels = (name: 'definitions' | 'repetitions'): Uint32Array[] =>
      stretches.flatMap(({ page, start, end }) => (page[name] ? [page[name].subarray(start, end)] : []));
    return { cells: Texts.ofSpans(spans), definitions: levels('definitions'), repetitions: levels('repetitions') };
  }

  free(): void {
    release([...this.spent.splice(0), this.page, this.dictionary]);
    this.page = this.dictionary = undefined;
  }

  /** A row starts at each entry that repeats no list, and may run on into the next page. */
  private stretchesOf(rows: number): Stretch[] {
    const stretches: Stretch[] = [];
    let wanted = rows;
    while (this.entriesLeft > 0 && (wanted > 0 || this.page?.repetitions)) {
      const page = this.pageWithEntries();
      const { repetitions, entries, taken: start } = page;
      let end = start;
      if (repetitions)
        for (; end < entries && (wanted > 0 || repetitions[end] > 0); end++) wanted -= Number(repetitions[end] === 0);
      else wanted -= (end = Math.min(start + wanted, entries)) - start;
      stretches.push({ page, start, end });
      page.taken = end;
      this.entriesLeft -= end - start;
      if (end < entries) break;
    }
    if (wanted > 0) throw new Error('a column has too few values');
    return stretches;
  }

  private pageWithEntries(): OpenPage {
    while (!this.page || this.page.taken === this.page.entries) {
      if (this.page) this.spent.push(this.page);
      this.page = undefined;
      const page = this.pages.next();
      const count = page.definitions ? countOf(page.definitions, this.pages.maxDefinition) : page.entries;
      const values = valuesOf(page, count, this.element, this.file.library, this.dictionary);
      if (page.isDictionary) this.dictionary = values;
      else this.page = { ...page, ...values, taken: 0, valuesTaken: 0 };
    }
    return this.page;
  }

  /** Writes a span for each entry, and returns where they end. */
  private spread({ page, start, end }: Stretch, out: Int32Array, at: number): number {
    const { definitions, codes, spans } = page;
    const { maxDefinition } = this.pages;
    let next = page.valuesTaken;
    for (let entry = start; entry < end; entry++, at += 2) {
      if (definitions !== undefined && definitions[entry] !== maxDefinition) {
        out[at] = NO_VALUE;
        out[at + 1] = 0;
        continue;
      }
      const from = 2 * (codes === undefined ? next++ : codes[next++]);
      if (from >= spans.length) throw new Error('a value is not in its dictionary');
      out[at] = spans[from];
      out[at + 1] = spans[from + 1];
    }
    page.valuesTaken = next;
    return at;
  }
}

function countOf(levels: Uint32Array, level: number): number {
  let count = 0;
  for (let index = 0; index < levels.length; index++) if (levels[index] === level) count++;
  return count;
}

function release(all: (Values | undefined)[]): void {
  for (const values of all) if (values?.address) kernel.release(values.address);
}
