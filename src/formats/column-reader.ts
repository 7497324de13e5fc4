import { isUtf8 } from 'node:buffer';
import { DateReader, NumberReader } from '../columns/cell-readers.js';
import { Dictionary } from '../columns/dictionary.js';
import { bytesAt, heap } from '../kernel/instance.js';
import { ByteSet } from '../columns/spans.js';
import { CellType, Texts } from '../columns/texts.js';
import type { Doubt, Vector } from '../columns/vector.js';
import { Markers } from '../scalars/markers.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import type { ColumnBinding, Input } from './contract.js';
import { ENCODING_HINT } from './text/scan-issues.js';

const NOT_ASCII = new ByteSet(/[\x80-\xff]/);

/** Reads one column of one input in whatever ways the query asks, and keeps what it learns from batch to batch. */
export class ColumnReader {
  readonly dictionary = new Dictionary();
  private readonly amounts: NumberReader;
  private readonly measures: NumberReader;
  private readonly dates: DateReader;

  constructor(
    readonly binding: ColumnBinding,
    private readonly markers: Markers,
    /** Whether the markers are those of `--na`. */
    private readonly hasGiven: boolean,
    onCurrency: (currency: string, row: number) => void,
  ) {
    const rules = { markers, column: binding.name, mark: binding.mark };
    this.amounts = new NumberReader({ ...rules, onCurrency });
    this.measures = new NumberReader({ ...rules, stripsUnits: true });
    this.dates = new DateReader(rules, binding.order);
  }

  read(cells: Texts, { type, markers, stripsUnits }: ColumnExpr, doubts: Doubt[]): Vector {
    const { hasGiven } = this;
    // A marker given by --na, such as -999, may itself be a number.
    if (type === 'number')
      return (stripsUnits ? this.measures : this.amounts).read(hasGiven ? this.unmarked(cells) : cells, doubts);
    if (type === 'date') return this.dates.read(hasGiven ? this.unmarked(cells) : cells, doubts);
    if (markers === 'all') return this.unmarked(cells).typed(cells.types ?? CellType.Loose);
    return markers === 'given' && hasGiven ? this.unmarked(cells) : cells;
  }

  private unmarked(cells: Texts): Texts {
    const { firstBytes, longest } = this.markers;
    const spans = cells.spans();
    const bytes = heap();
    const marked: number[] = [];
    for (let row = 0; row < cells.length; row++) {
      const length = spans[2 * row + 1];
      if (length > longest || length === 0 || firstBytes[bytes[spans[2 * row]]] === 0) continue;
      if (this.markers.has(cells.at(row))) marked.push(row);
    }
    return cells.patched(marked, () => '');
  }
}

/** Empties the cells that are not UTF-8, and returns a doubt for each. */
export function withoutInvalid(cells: Texts, column?: string): { cells: Texts; doubts: Doubt[] } {
  const spans = cells.spans();
  const invalid = NOT_ASCII.find(cells).filter((row) => !isUtf8(bytesAt(spans[2 * row], spans[2 * row + 1])));
  const fault = { column, reason: 'the text is not valid UTF-8', hint: ENCODING_HINT };
  return { cells: cells.patched(invalid, () => ''), doubts: Array.from(invalid, (row) => ({ row, fault })) };
}

/** A reader for each of an input's bound columns, by its key. */
export function columnReaders(
  { columns, markers }: Input,
  onCurrency: (row: number, column: string, currency: string) => void,
): Map<string, ColumnReader> {
  const missing = new Markers(markers);
  const readerOf = (binding: ColumnBinding): ColumnReader =>
    new ColumnReader(binding, missing, markers !== undefined, (currency, row) =>
      onCurrency(row, binding.name, currency),
    );
  return new Map(columns.map((binding) => [binding.key, readerOf(binding)]));
}
