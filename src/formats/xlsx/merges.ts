// A cell that is merged down a column is stored in its first row alone, though it names all of its rows. An amount that
// is merged so must still count once, so a number is repeated only where the query picks rows by it.
import { pushUnder } from '../../base/arrays.js';
import type { Context } from '../contract.js';
import { isYear, kindOfCell } from '../tabular/cells.js';
import { mentionsOf, type QueryText } from '../tabular/mentions.js';
import { columnOf, rowOf } from './references.js';

interface Merge {
  column: number;
  bottom: number;
}

/** A header is among so many lines. */
const HEADING_LINES = 30;
const FIELD = /(?<=^|,)(?:(?:"[^"]*")+|[^,]*)/g;
const LENGTH_OF_TIME = /^-?\d+:\d\d/;

export class Merges {
  /** By their top rows. */
  private readonly downward = new Map<number, Merge[]>();
  /** The rows that have a cell which spans columns. */
  private readonly sideways = new Set<number>();

  constructor(private readonly context: Context) {}

  /** `range` is as `A2:A4`. */
  add(range: string): void {
    const [first, last = first] = range.split(':');
    const [column, top, bottom] = [columnOf(first), rowOf(first), rowOf(last)];
    if (columnOf(last) !== column) this.sideways.add(top);
    if (bottom > top) pushUnder(this.downward, top, { column, bottom });
  }

  /** Gives each line of CSV that changes, as its cells. A blank line stays blank. */
  *filled(lines: readonly string[]): Generator<[row: number, cells: string[]]> {
    if (this.downward.size === 0) return;
    const naming = this.namingColumns(lines.slice(0, HEADING_LINES).map(cellsOf));
    let open: (Merge & { text: string })[] = [];
    for (let row = 0; row < lines.length; row++) {
      open = open.filter(({ bottom }) => bottom >= row);
      const starting = this.downward.get(row) ?? [];
      if (lines[row] === '' || open.length + starting.length === 0) continue;
      const cells = cellsOf(lines[row]);
      for (const { column, text } of open) cells[column] ||= text;
      if (open.length > 0) yield [row, cells];
      // A header of two rows has its groups across, and its other names down.
      if (this.sideways.has(row) && row < HEADING_LINES && !cells.some((cell) => isAmount(cell) && !isYear(cell)))
        continue;
      for (const merge of starting) {
        const text = cells.at(merge.column);
        if (text && (naming(merge.column) || !isAmount(text))) open.push({ ...merge, text });
      }
    }
  }

  /** Whether a column's numbers name rows. In a lookup table they hold for each row, whatever they are. */
  private namingColumns(heading: string[][]): (column: number) => boolean {
    const { query = {}, prefersEvidence } = this.context;
    const { key, where, aggregates, value } = query;
    const [keys, tested, added] = [{ key }, { where }, { aggregates, value }].map((part) => columnsIn(part, heading));
    return (column) => prefersEvidence === true || keys.has(column) || (tested.has(column) && !added.has(column));
  }
}

/** The columns that a part of a query has by a name from these lines, or by position. */
function columnsIn(part: QueryText, heading: string[][]): Set<number> {
  const mentions = mentionsOf(part);
  const named = heading.flatMap((cells) => cells.flatMap((cell, column) => (mentions(unquoted(cell)) ? [column] : [])));
  const items = [part.key, part.value].flatMap((lists = []) => lists.flatMap((list) => list.split(',')));
  const dollars = JSON.stringify(part).match(/(?<=\$)\d+/g) ?? [];
  return new Set([...named, ...[...items, ...dollars].map((position) => Number(position) - 1)]);
}

function cellsOf(line: string): string[] {
  return line.match(FIELD)!;
}

function unquoted(cell: string): string {
  return cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell;
}

function isAmount(cell: string): boolean {
  const text = unquoted(cell);
  return kindOfCell(text) === 'number' || LENGTH_OF_TIME.test(text);
}
