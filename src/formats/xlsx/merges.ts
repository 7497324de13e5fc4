// A cell that is merged down a column is stored in its first row alone, though it names all of its rows. An amount
// that is merged so must still count once, and a number is taken for a name only where all cells before it are merged too.
import { dataError, type KaggError } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import type { Head } from '../contract.js';
import { columnOf, rowOf } from './references.js';

interface Merge {
  column: number;
  top: number;
  bottom: number;
}

/** A column with merged numbers, and whether they have been written in each of their rows. */
export interface MergedNumbers {
  column: number;
  areRepeated: boolean;
}

const FIELD = /(?<=^|,)(?:(?:"[^"]*")+|[^,]*)/g;
const NUMBER = /^"?-?[\d.,]+"?$/;

export class Merges {
  readonly numbers: MergedNumbers[] = [];
  /** By their top rows. */
  private readonly downward = new Map<number, Merge[]>();
  /** Rows with a cell that spans columns, as those of a title or of a header in two rows do. */
  private readonly headings = new Set<number>();

  /** `range` is as `A2:A4`. */
  add(range: string): void {
    const [first, last = first] = range.split(':');
    const [column, top, bottom] = [columnOf(first), rowOf(first), rowOf(last)];
    if (columnOf(last) !== column) this.headings.add(top);
    else if (bottom > top) this.downward.set(top, [...(this.downward.get(top) ?? []), { column, top, bottom }]);
  }

  /** Gives each line of CSV that changes, as its cells. A blank line stays blank. */
  *filled(lines: readonly string[]): Generator<[row: number, cells: string[]]> {
    let open: (Merge & { text: string })[] = [];
    for (let row = 0; row < lines.length && this.downward.size > 0; row++) {
      open = open.filter(({ bottom }) => bottom >= row);
      const starting = this.downward.get(row) ?? [];
      if (lines[row] === '' || open.length + starting.length === 0) continue;
      const cells: string[] = lines[row].match(FIELD)!;
      for (const { column, text } of open) cells[column] ||= text;
      if (open.length > 0) yield [row, cells];
      if (this.headings.has(row) && !cells.some((cell) => NUMBER.test(cell))) continue;
      for (const merge of starting.sort((a, b) => a.column - b.column)) {
        if (this.names(merge.column, cells, open)) open.push({ ...merge, text: cells[merge.column] });
      }
    }
  }

  private names(column: number, cells: string[], open: readonly Merge[]): boolean {
    if (!NUMBER.test(cells[column] ?? '')) return Boolean(cells[column]);
    const areRepeated = cells.slice(0, column).every((cell, at) => !cell || open.some((other) => other.column === at));
    if (!this.numbers.some((known) => known.column === column && known.areRepeated === areRepeated))
      this.numbers.push({ column, areRepeated });
    return areRepeated;
  }
}

/** Has a head refuse a query that takes merged numbers for names where they were read as amounts, or the reverse. */
export function guardingMerges<Own extends Head>(head: Own, merged: readonly MergedNumbers[]): Own {
  const vouch = head.vouch!.bind(head);
  head.vouch = (readings, use) => {
    for (const { column: index, areRepeated } of merged) {
      const name = head.names()[index];
      const isName = use?.selecting.some(({ column }) => column.name === name);
      const isAmount = !isName && readings.some(({ column, type }) => column.name === name && type === 'number');
      if (areRepeated ? isAmount : isName) throw mergedNumbers(head.input.name, name);
    }
    vouch(readings, use);
  };
  return head;
}

function mergedNumbers(file: string, column: string): KaggError {
  return dataError({
    reason: `${file}: ${quoted(column)} has numbers that are merged over several rows, and may count once or in each`,
    hint: 'unmerge those cells, and write each number in the rows where it counts',
  });
}
