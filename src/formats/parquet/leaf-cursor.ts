import type { SchemaElement, SchemaTree } from 'hyparquet';
import { copyInto } from '../../base/arrays.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { NO_TEXT } from '../../columns/texts/spans.js';
import { Texts, type SpanFinder } from '../../columns/texts/texts.js';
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
  /** The same entries as codes into a dictionary, where that is the shorter. Its last entry is no value. */
  coded?: { codes: Int32Array; dictionary: Texts };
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

const STRAY_CODE = 'a value is not in its dictionary';

/** Reads one leaf of one row group onward, and holds only the pages of the rows that were last taken. */
export class LeafCursor {
  private readonly pages: PageReader;
  private readonly element: SchemaElement;
  private entriesLeft: number;
  private row = 0;
  private page?: OpenPage;
  private dictionary?: OpenPage;
  private held: Holding[] = [];

  constructor(
    private readonly file: ParquetFile,
    private readonly group: RowGroup,
    path: SchemaTree[],
  ) {
    const leaf = path[path.length - 1];
    const chunk = file.chunkOf(group, leaf);
    this.pages = new PageReader(file, chunk, path);
    this.element = leaf.element;
    this.entriesLeft = Number(chunk.num_values);
  }

  take(start: number, rows: number): Entries {
    this.skip(start - this.row);
    this.row = start + rows;
    this.free([this.page?.memory, this.dictionary?.memory]);
    const stretches = this.stretchesOf(rows);
    if (this.row === this.group.rows && this.entriesLeft !== 0) throw new Error('a column has too many values');
    const count = stretches.reduce((sum, { start, end }) => sum + end - start, 0);
    const coded = this.codedFormOf(stretches, count);
    const find: SpanFinder = (some) =>
      coded!.dictionary.take(some ? gatherIntegers(coded!.codes, some) : coded!.codes).spans();
    const cells = coded ? Texts.deferred(count, find) : this.cellsOf(stretches, count);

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
    return { cells, coded, isAscii, isFull, levels };
  }

  free(except: (Holding | undefined)[] = []): void {
    for (const memory of this.held) if (!except.includes(memory)) memory.free();
    this.held = this.held.filter((memory) => except.includes(memory));
  }

  private skip(rows: number): void {
    if (rows > 0 && this.pages.maxRepetition > 0) return void this.stretchesOf(rows);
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

  private codedFormOf(stretches: Stretch[], count: number): Entries['coded'] {
    const { dictionary } = this;
    if (
      !dictionary ||
      2 * dictionary.entries > count ||
      stretches.some(({ page }) => page.stored !== dictionary.stored)
    )
      return undefined;
    const size = dictionary.entries;
    const spans = scratch.integers(2 * (size + 1));
    kernel.spreadEntries(dictionary.stored, 0, 0, 0, 0, size, NO_TEXT, spans.byteOffset);
    spans.set([NO_TEXT, 0], 2 * size);
    const codes = scratch.integers(count);
    let out = codes.byteOffset;
    for (const stretch of stretches) {
      const { page, start, end } = stretch;
      page.valuesTaken = kernel.spreadCodes(
        size,
        page.codes!.byteOffset,
        page.valuesTaken,
        ...this.levelsOf(stretch),
        out,
      );
      if (page.valuesTaken < 0) throw new Error(STRAY_CODE);
      out += 4 * (end - start);
    }
    return { codes, dictionary: Texts.ofSpans(spans) };
  }

  private cellsOf(stretches: Stretch[], count: number): Texts {
    const spans = scratch.integers(2 * count);
    stretches.reduce((out, stretch) => this.spread(stretch, out), spans.byteOffset);
    return Texts.ofSpans(spans);
  }

  /** The address of the entries' levels of definition, that of a value, and how many entries there are. */
  private levelsOf({ page, start, end }: Stretch): [number, number, number] {
    return [page.definitions?.subarray(start).byteOffset ?? 0, this.pages.maxDefinition, end - start];
  }

  /** Writes a span for each entry at `out`, and returns where they end. */
  private spread(stretch: Stretch, out: number): number {
    const { page, start, end } = stretch;
    const values = [page.stored, page.codes?.byteOffset ?? 0, page.valuesTaken] as const;
    page.valuesTaken = kernel.spreadEntries(...values, ...this.levelsOf(stretch), NO_TEXT, out);
    if (page.valuesTaken < 0) throw new Error(STRAY_CODE);
    return out + 8 * (end - start);
  }
}
