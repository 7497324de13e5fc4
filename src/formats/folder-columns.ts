// A folder named `day=01` gives the files under it a column `day`, as Spark and Hive write partitions.
import { sep } from 'node:path';
import type { Batch } from '../columns/batch.js';
import type { ColumnExpr, InputExpr } from '../columns/input-expr.js';
import { columnKey, type Column, type Kind } from '../columns/schema.js';
import { Texts } from '../columns/texts/texts.js';
import type { Doubt, Vector } from '../columns/vector.js';
import { withScratch } from '../kernel/scratch.js';
import { Markers } from '../scalars/markers.js';
import { readPeriodLabel } from '../scalars/period-labels.js';
import type { ReadingRules, RuledType } from '../scalars/reading-rules.js';
import { columnReaders, type ColumnReader } from './column-reader.js';
import type { ColumnBinding, Head, Input, QueryUse } from './contract.js';
import { kindOf } from './evidence.js';
import type { Ledger } from './ledger.js';
import type { InputOptions } from './options.js';

const NO_VALUE = '__HIVE_DEFAULT_PARTITION__';

/** The names and values of the folders in a path. */
export function folderCellsIn(path: string): Map<string, string> {
  const folders = path.split(sep === '/' ? '/' : /[\\/]/).slice(0, -1);
  const pairs = folders.flatMap((folder): [string, string][] => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
    return name ? [[unescaped(name), value === NO_VALUE ? '' : unescaped(value)]] : [];
  });
  return new Map(pairs);
}

/** The cells that a head's folders add, by column. A column of the file itself goes first. */
function folderCellsOf(head: Head): Map<string, string> {
  const isOwn = (name: string): boolean =>
    head.isOpen ? head.has(name) : head.names().some((own) => own.toLowerCase() === name.toLowerCase());
  return new Map([...folderCellsIn(head.input.name)].filter(([name]) => !isOwn(name)));
}

/** A folder's name is no evidence of how it is written. */
export function folderRulesOf({ dates, na }: InputOptions): ReadingRules & { mark: 'point' } {
  return { mark: 'point', order: dates, markers: na };
}

export function folderBindingOf(name: string, options: InputOptions): ColumnBinding {
  const { mark, order } = folderRulesOf(options);
  return { key: columnKey({ name }), name, index: -1, mark, order };
}

function unescaped(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** The head with its folders' columns after its own. */
export function withFolderColumns(head: Head, options: InputOptions): Head {
  const cells = head.isEmpty ? undefined : folderCellsOf(head);
  return cells?.size ? new FolderHead(head, cells, options) : head;
}

class FolderHead implements Head {
  readonly input;
  readonly layout;
  readonly body;
  readonly isOpen;
  readonly isEmpty = false;
  readonly folderNames;
  private allNames?: string[];

  constructor(
    private readonly own: Head,
    private readonly cells: Map<string, string>,
    private readonly options: InputOptions,
  ) {
    this.input = own.input;
    this.layout = own.layout;
    this.body = own.body;
    this.isOpen = own.isOpen;
    this.folderNames = [...cells.keys()];
  }

  names(): readonly string[] {
    return (this.allNames ??= [...this.own.names(), ...this.folderNames]);
  }

  has(name: string): boolean {
    return this.cells.has(name) || this.own.has(name);
  }

  kind(column: Column): Kind {
    if (!this.cells.has(column.name)) return this.own.kind(column);
    return withScratch(() => this.sample(column, (cells) => kindOf(cells, new Markers(this.options.na))));
  }

  isTruth(column: Column): boolean {
    const cell = this.cells.get(column.name);
    return cell === undefined ? this.own.isTruth(column) : /^(true|false)$/i.test(cell);
  }

  holdsJson(column: Column): boolean {
    return !this.cells.has(column.name) && this.own.holdsJson(column);
  }

  rules(column: Column, type: RuledType): ReadingRules {
    const cell = this.cells.get(column.name);
    if (cell === undefined) return this.own.rules(column, type);
    const rules = folderRulesOf(this.options);
    return type === 'date' && readPeriodLabel(cell) ? { ...rules, hasLabels: true } : rules;
  }

  hasCell(column: Column, text: string): boolean {
    return this.cells.has(column.name) ? this.cells.get(column.name) === text : this.own.hasCell(column, text);
  }

  sample<T>(column: Column, answer: (cells: Texts) => T): T {
    const cell = this.cells.get(column.name);
    return cell === undefined ? this.own.sample(column, answer) : answer(Texts.of([cell]));
  }

  vouch(readings: readonly ColumnExpr[], use?: QueryUse): void {
    this.own.vouch?.(this.inFile(readings), use && { ...use, selecting: this.inFile(use.selecting) });
  }

  bind(readings: readonly ColumnExpr[]): Input {
    const input = this.own.bind(this.inFile(readings));
    const read = [...this.cells].filter(([name]) => readings.some(({ column }) => column.name === name));
    return { ...input, folderColumns: read.map(([name, cell]) => ({ ...folderBindingOf(name, this.options), cell })) };
  }

  free(): void {
    this.own.free();
  }

  private inFile(readings: readonly ColumnExpr[]): ColumnExpr[] {
    return readings.filter(({ column }) => !this.cells.has(column.name));
  }
}

/** Adds an input's folder columns to its batches. */
export class FolderReader {
  private readonly readers: Map<string, ColumnReader>;
  private readonly cells: Map<string, string>;

  constructor(input: Input, ledger: Ledger) {
    const columns = input.folderColumns ?? [];
    this.readers = columnReaders({ ...input, columns });
    this.cells = new Map(columns.map(({ key, cell }) => [key, cell]));
    for (const { key } of columns) ledger.see(key);
  }

  extend(batch: Batch): Batch {
    const { cells } = this;
    if (cells.size === 0) return batch;
    const { length, position, room } = batch;
    return {
      length,
      position,
      room,
      read: (leaf, doubts) => this.read(leaf, length, doubts) ?? batch.read(leaf, doubts),
      readSome: (leaf, rows, doubts) => this.read(leaf, rows.length, doubts) ?? batch.readSome?.(leaf, rows, doubts),
      elements: (column, names) => (cells.has(columnKey(column)) ? undefined : batch.elements?.(column, names)),
      placeOf: (row) => batch.placeOf(row),
      settle: (faults) => batch.settle(faults),
    };
  }

  /** So many rows of a leaf, if it is one of these columns. */
  private read(leaf: InputExpr, rows: number, doubts: Doubt[]): Vector | undefined {
    if (leaf.op !== 'column') return undefined;
    const key = columnKey(leaf.column);
    return this.readers.get(key)?.read(Texts.filled(rows, this.cells.get(key)!), leaf, doubts);
  }
}
