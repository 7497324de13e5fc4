// What must be known of all rows before a sheet is begun.
import { dataError } from '../../base/errors.js';
import { counted, grouped } from '../../base/wording.js';
import type { Heading } from '../../columns/grid.js';
import type { Texts } from '../../columns/texts/texts.js';
import { Form, formsOf } from './cell-forms.js';
import { SHEET } from './sheet-limits.js';

export interface Extent {
  rows: number;
  /** The bytes of each column's longest cell. */
  widths: number[];
  /** The characters of the longest cell, if it may be too long. */
  characters: number;
  /** The numbers of places that need a style, in order. */
  places: number[];
  longNumbers: number;
}

export const NO_EXTENT: Extent = { rows: 0, widths: [], characters: 0, places: [], longNumbers: 0 };

export function extentOf(columns: readonly Texts[]): Extent {
  const counts: number[] = [];
  for (const cells of columns) {
    for (const form of formsOf(cells)) counts[form] = (counts[form] ?? 0) + 1;
  }
  const widths = columns.map(widthOf);
  const longCells = columns.flatMap((cells, index) => (widths[index] > SHEET.characters ? cells.strings() : []));
  return {
    rows: columns.at(0)?.length ?? 0,
    widths,
    characters: longCells.reduce((most, text) => Math.max(most, text.length), 0),
    places: counts.slice(Form.Fixed).flatMap((_, places) => places),
    longNumbers: counts[Form.LongNumber] ?? 0,
  };
}

export function mergeExtents(a: Extent, b: Extent): Extent {
  return {
    rows: a.rows + b.rows,
    widths: a.widths.map((width, index) => Math.max(width, b.widths[index])),
    characters: Math.max(a.characters, b.characters),
    places: [...new Set([...a.places, ...b.places])].sort((left, right) => left - right),
    longNumbers: a.longNumbers + b.longNumbers,
  };
}

export function refuseBeyondSheet(
  { rows, characters }: Extent,
  headings: readonly Heading[],
  hasHeader: boolean,
): void {
  refuseBeyond(rows + Number(hasHeader), SHEET.rows, 'row');
  refuseBeyond(headings.length, SHEET.columns, 'column');
  const longest = Math.max(characters, ...(hasHeader ? headings.map(({ name }) => name.length) : []));
  if (longest <= SHEET.characters) return;
  const reason = `a cell has ${grouped(longest)} characters, and a sheet's cells hold ${grouped(SHEET.characters)}`;
  throw dataError({ reason, hint: 'a .csv file holds any length' });
}

function refuseBeyond(count: number, most: number, noun: string): void {
  if (count <= most) return;
  const reason = `the result has ${counted(count, noun)}, and a sheet holds ${grouped(most)}`;
  throw dataError({ reason, hint: 'a .csv file holds any number' });
}

function widthOf(cells: Texts): number {
  const spans = cells.spans();
  let width = 0;
  for (let at = 1; at < spans.length; at += 2) width = Math.max(width, spans[at]);
  return width;
}
