import { heap } from '../../kernel/instance.js';
import { withScratch } from '../../kernel/scratch.js';
import { CellType, Texts } from '../../columns/texts.js';
import { KaggError } from '../../base/errors.js';
import { Markers } from '../../scalars/markers.js';
import type { MarkRule } from '../../scalars/number-text.js';
import type { ColumnExpr } from '../../columns/input-expr.js';
import {
  columnAt,
  columnKey,
  findName,
  indexesOf,
  unknownName,
  type Column,
  type Kind,
  type Schema,
} from '../../columns/schema.js';
import { Block } from './block.js';
import { CsvScanner } from '../csv/scanner.js';
import { dateOrderShown, kindOf, markShown } from '../evidence.js';
import { valuePaths } from '../json/names.js';
import { JsonScanner } from '../json/scanner.js';
import type { ColumnBinding, Input, JsonLayout, Layout } from './layout.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { InputOptions } from '../options.js';
import { HEAD_ROOM, type Scan, type Scanner } from './scanner.js';
import { settleLayout } from './settle-layout.js';

/** Past this many scans for one JSON member each, a scan for all of them is the cheaper. */
const LONE_SCANS = 24;

/** The first MiB of an input, and all that is settled there. It looks at a column only when asked about it. */
export class Head implements Schema {
  readonly layout: Layout;
  /** Whether there is neither a header nor a record. */
  readonly isEmpty: boolean;
  readonly isOpen: boolean;
  private readonly block = new Block();
  private readonly markers: Markers;
  private readonly answers = new Map<string, unknown>();
  private table?: { scanner: Scanner; scan: Scan };
  private loneScans = 0;

  constructor(
    readonly input: OpenInput,
    private readonly options: InputOptions,
    readonly notify: (notice: string) => void,
  ) {
    const layout = settleLayout(input, options, notify);
    const isWhole = input.size === input.head.length;
    this.markers = new Markers(options.na);
    this.block.hold(input.head, isWhole);
    this.layout = layout.format === 'json' && layout.shape !== 'lines' ? this.withLeadIn(layout) : layout;
    const isBlank = (): boolean => isWhole && !/\S/.test(input.head.toString('latin1', layout.start));
    this.isEmpty = layout.format === 'csv' ? layout.names.length === 0 : isBlank();
    this.isOpen = layout.format === 'json' || this.isEmpty;
  }

  names(): readonly string[] {
    const { layout } = this;
    if (layout.format === 'csv') return layout.names;
    return this.once('names', () => this.scanJson(layout, [], ({ rows }) => valuePaths(Texts.ofSpans(rows).strings())));
  }

  has(name: string): boolean {
    const { layout } = this;
    if (layout.format === 'csv') return false;
    return this.once(`has ${name}`, () =>
      this.scanJson(layout, [name], (scan, scanner) => scanner.cells(scan, 0).isSeen),
    );
  }

  kind(column: Column): Kind {
    return this.ask('kind', column, (cells) => kindOf(cells, this.markers));
  }

  hasNA(column: Column): boolean {
    return this.ask('NA', column, (cells) => {
      const spans = cells.spans();
      return spans.some((length, at) => at % 2 === 1 && length === 2 && cells.at(at >> 1) === 'NA');
    });
  }

  /** Finds the columns that a query reads, and settles how their numbers and dates are written. */
  bind(readings: readonly ColumnExpr[]): Input {
    const columns = new Map<string, ColumnBinding>();
    for (const { column, type } of readings) {
      const key = columnKey(column);
      const index = this.layout.format === 'csv' ? this.indexOf(column) : columns.size;
      const binding: ColumnBinding = columns.get(key) ?? { key, name: column.name, index, mark: 'point' };
      if (type === 'number') binding.mark = this.markRule(column);
      if (type === 'date') binding.order = this.options.dates ?? this.shown('date', column, dateOrderShown);
      columns.set(key, binding);
    }
    return { name: this.input.name, layout: this.layout, columns: [...columns.values()], markers: this.options.na };
  }

  free(): void {
    this.table?.scanner.free();
    this.block.free();
  }

  private markRule(column: Column): MarkRule {
    const { layout } = this;
    const mark = this.options.decimal ?? this.shown('number', column, markShown);
    return mark ?? (layout.format === 'csv' && layout.delimiter === ';' ? 'doubtful' : 'unsettled');
  }

  /** What a column's own cells show, or else what all the other columns of its kind agree on. */
  private shown<T>(kind: Kind, column: Column, shownBy: (cells: Texts) => T | undefined): T | undefined {
    const own = this.ask(`${kind} shown`, column, shownBy);
    if (own !== undefined) return own;
    const hasStrings = (cells: Texts): boolean => cells.types!.includes(CellType.Text);
    if (this.isOpen && !this.ask('strings', column, hasStrings)) return undefined;
    return this.once(`${kind} shown by all`, () => {
      const columns = this.names().map((_, index, names) => columnAt(names, index));
      const shown = columns.map((other) => this.ask(`${kind} shown`, other, shownBy));
      const agreed = new Set(shown.filter((each, index) => each !== undefined && this.kind(columns[index]) === kind));
      return agreed.size === 1 ? [...agreed][0] : undefined;
    });
  }

  private indexOf({ name, twin }: Column): number {
    const names = this.names();
    const exact = indexesOf(names, name);
    const index = twin !== undefined ? exact.at(twin) : exact.length === 1 ? exact[0] : findName(names, name);
    if (index !== undefined) return index;
    const { problem } = unknownName('column', name, names);
    throw new KaggError({ ...problem, reason: `${this.input.name}: ${problem.reason}` });
  }

  private ask<T>(question: string, column: Column, answer: (cells: Texts) => T): T {
    return this.once(`${question} ${columnKey(column)}`, () => {
      const { layout } = this;
      const read = (scan: Scan, scanner: Scanner, index = 0): T => {
        const { find, types } = scanner.cells(scan, index);
        return answer(Texts.ofSpans(find(), types));
      };
      if (layout.format === 'json' && !this.isInTable(column)) return this.scanJson(layout, [column.name], read);
      if (this.isEmpty) return answer(Texts.of([], new Uint8Array(0)));
      const { scan, scanner } = this.scanTable();
      return read(scan, scanner, this.indexOf(column));
    });
  }

  /** Whether to take a JSON member from the scan of all, which must have had room and met no bad record. */
  private isInTable({ name }: Column): boolean {
    if (++this.loneScans <= LONE_SCANS || indexesOf(this.names(), name).length !== 1) return false;
    const { scan } = this.scanTable();
    return !scan.isFull && scan.issues.length === 0;
  }

  private scanTable(): { scanner: Scanner; scan: Scan } {
    if (this.table) return this.table;
    const { layout, block } = this;
    const scanner =
      layout.format === 'csv' ? new CsvScanner(layout, HEAD_ROOM) : new JsonScanner(layout, this.names(), HEAD_ROOM);
    return (this.table = { scanner, scan: scanner.scan(block, layout.start, block.end) });
  }

  private once<T>(question: string, answer: () => T): T {
    if (!this.answers.has(question)) this.answers.set(question, withScratch(answer));
    return this.answers.get(question) as T;
  }

  private scanJson<T>(layout: JsonLayout, names: string[], read: (scan: Scan, scanner: Scanner) => T): T {
    const scanner = new JsonScanner(layout, names, HEAD_ROOM);
    try {
      return read(scanner.scan(this.block, layout.start, this.block.end), scanner);
    } finally {
      scanner.free();
    }
  }

  /** What stands between the first two records, up to the second's first name, is likely to start the others too. */
  private withLeadIn(layout: JsonLayout): JsonLayout {
    return this.scanJson(layout, [], ({ rows }) => {
      if (rows.length < 4) return layout;
      const [first, firstLength, second, secondLength] = rows;
      const gap = heap().toString('latin1', first + firstLength - 1, second);
      const opening = /^[^:]{0,60}/.exec(heap().toString('latin1', second, second + Math.min(secondLength, 60)))![0];
      return gap.length > 1000 ? layout : { ...layout, leadIn: { text: gap + opening, offset: gap.length } };
    });
  }
}
