import { isUtf8 } from 'node:buffer';
import { quoted } from '../base/wording.js';
import { markedRows, unmarked } from '../columns/reading/marked-cells.js';
import { DateReader, NumberReader } from '../columns/reading/cell-readers.js';
import { Dictionary } from '../columns/texts/dictionary.js';
import { columnKey, spelled, type Column } from '../columns/schema.js';
import { bytesOf, NOT_ASCII } from '../columns/texts/spans.js';
import { CellType, Texts } from '../columns/texts/texts.js';
import { amended, type Doubt, type Vector } from '../columns/vector.js';
import { Markers, TextMarkers } from '../scalars/markers.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import type { ReadingRules } from '../scalars/reading-rules.js';
import type { ColumnBinding, Input } from './contract.js';
import { ENCODING_HINT } from './text/scan-issues.js';

/** Reads one column of one input in whatever ways the query asks, and keeps what it learns from batch to batch. */
export class ColumnReader {
  readonly dictionary = new Dictionary();
  private readonly amounts: NumberReader;
  private readonly measures: NumberReader;
  private readonly dates: DateReader;
  private readonly markers: Markers;
  private readonly textMarkers: TextMarkers;

  constructor(
    readonly binding: ColumnBinding,
    /** From `--na`. */
    given?: string[],
  ) {
    const rules = rulesOf(binding, given);
    this.markers = new Markers(given, rules.mark);
    this.textMarkers = new TextMarkers(given);
    this.amounts = new NumberReader(rules, binding.name);
    this.measures = new NumberReader(rules, binding.name, true);
    this.dates = new DateReader(rules, binding.name);
  }

  read(cells: Texts, { type, markers, stripsUnits }: ColumnExpr, doubts: Doubt[]): Vector {
    if (type === 'text') {
      if (markers === 'all' && this.binding.doubtsMarkers) this.doubtMarkers(cells, doubts);
      if (markers === 'all') return unmarked(cells, this.markers).typed(cells.types ?? CellType.Loose);
      return markers === 'given' ? unmarked(cells, this.textMarkers) : cells;
    }
    const before = doubts.length;
    const numbers = stripsUnits ? this.measures : this.amounts;
    const vector = (type === 'date' ? this.dates : numbers).read(cells, doubts);
    // Where most cells are of another kind, it is the query that is at fault.
    for (const doubt of this.binding.isOfOtherKind ? doubts.slice(before) : []) {
      if ('fault' in doubt) doubt.fault = amended(doubt.fault, (fault) => ({ ...fault, maybeSound: true }));
    }
    return vector;
  }

  private doubtMarkers(cells: Texts, doubts: Doubt[]): void {
    const column = this.binding.name;
    for (const row of markedRows(cells, this.markers)) {
      const text = cells.at(row);
      if (cells.typeAt(row) !== CellType.Text || this.textMarkers.has(text)) continue;
      const reason = `${quoted(text)} may be a value or mean missing: the head has no cell of this column to show its kind`;
      const hint = `--na ${text} makes it missing, and text(${spelled(column)}) takes it for a value`;
      doubts.push({ row, fault: { column, reason, hint, maybeSound: true } });
    }
  }
}

/** Empties the cells that are not UTF-8, and returns a doubt for each. */
export function withoutInvalid(cells: Texts, column?: string): { cells: Texts; doubts: Doubt[] } {
  const invalid = NOT_ASCII.find(cells).filter((row) => !isUtf8(bytesOf(cells, row)));
  const fault = { column, reason: 'the text is not valid UTF-8', hint: ENCODING_HINT, maybeSound: true };
  return { cells: cells.patched(invalid, () => ''), doubts: Array.from(invalid, (row) => ({ row, fault })) };
}

/** A reader for each of an input's bound columns, by its key. */
export function columnReaders({ columns, markers }: Input): Map<string, ColumnReader> {
  return new Map(columns.map((binding) => [binding.key, new ColumnReader(binding, markers)]));
}

/** How an input reads the text of one of its bound columns. */
export function rulesIn({ columns, folderColumns = [], markers }: Input, column: Column): ReadingRules {
  return rulesOf(
    [...columns, ...folderColumns].find(({ key }) => key === columnKey(column))!,
    markers,
  );
}

function rulesOf({ mark, borrowsComma, order }: ColumnBinding, markers?: string[]): ReadingRules {
  return { mark, borrowsComma, order, markers };
}
