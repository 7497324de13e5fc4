import type { SchemaElement, SchemaTree } from 'hyparquet';
import { Holding } from '../../kernel/holding.js';
import { kernel } from '../../kernel/instance.js';
import { entriesOf, type Entries, type OpenPage, type Stretch } from './entries.js';
import type { ParquetFile, RowGroup } from './file.js';
import { PageReader } from './pages.js';
import { valuesOf } from './values.js';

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
    return entriesOf(stretches, this.pages.maxDefinition, this.dictionary);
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
}
