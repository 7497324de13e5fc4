import { EMPTY, type Cell, type Grid, type Row } from '../columns/grid.js';
import { CellType } from '../columns/texts.js';
import { compactJson, membersOf } from '../base/json-tokens.js';

/** Spreads rows that are each one JSON record over a column for every path that any of them has. */
export function spreadRecords(records: readonly Row[]): Grid {
  const rows = records.map(([{ text }]) => new Map(cellsOf(text, '')));
  const names = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  return {
    headings: names.map((name) => ({ name, role: 'other' })),
    rows: rows.map((row) => names.map((name) => row.get(name) ?? EMPTY)),
  };
}

function cellsOf(object: string, prefix: string): [string, Cell][] {
  return membersOf(object).flatMap(([name, json]): [string, Cell][] => {
    const inner = json[0] === '{' ? cellsOf(json, `${prefix}${name}.`) : [];
    return inner.length > 0 ? inner : [[prefix + name, cellOf(json)]];
  });
}

function cellOf(json: string): Cell {
  if (json[0] === '"') return { text: JSON.parse(json) as string, type: CellType.Text };
  if (json === 'null') return EMPTY;
  return /^[-\d]/.test(json) ? { text: json, type: CellType.Number } : { text: compactJson(json), type: CellType.Json };
}
