// A file with no header would lose its first row in silence, if the query does not need the columns' names.
import { dataError } from '../../base/errors.js';
import { columnAt } from '../../columns/schema.js';
import type { CsvHead } from './head.js';
import { isValue, isYear } from './header-row.js';

/**
 * Refuses a header that reads as one more row, unless `query` shows that the user knows it for a header. One that is
 * as likely to be names gets a notice.
 */
export function refuseDataAsHeader(head: CsvHead, query: string): void {
  const { layout } = head;
  if (!layout.header) return;
  const { header, names } = layout;
  const values = [...header.keys()].filter((index) => isValue(header[index]));
  const verdict = verdictOn(values.map((index) => header[index]));
  if (verdict === 'names') return;

  const words = ` ${wordsOf(query)} `;
  const isNamed = (name: string): boolean =>
    !isValue(name) && wordsOf(name) !== '' && words.includes(` ${wordsOf(name)} `);
  if (header.some(isNamed) || header.some((name) => query.includes(`\`${name}\``))) return;
  if (values.some((index) => head.kind(columnAt(names, index)) === 'text')) return;

  if (verdict === 'either') {
    head.context.notify(
      `${head.input.name}: took the first row for a header, though it has numbers; --no-header reads it as a row`,
    );
    return;
  }

  const place = { file: head.input.name, line: Math.max(layout.line - 1, 1), row: header.join(layout.delimiter) };
  const hint = '--no-header reads it as a row; --skip 0 takes it as the header';
  throw dataError({ reason: 'the first row looks like data, not like a header', hint }, place);
}

function wordsOf(text: string): string {
  return (
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu)
      ?.join(' ') ?? ''
  );
}

/** Judges the numbers and dates in a first row. Years, or a series, may name the columns of a wide table. */
function verdictOn(values: string[]): 'names' | 'data' | 'either' {
  const others = values.filter((cell) => !isYear(cell));
  if (others.length === 0) return values.length === 1 ? 'either' : 'names';
  if (isSeries(others, (cell, before) => /^\d{4}-/.test(cell) && cell > before)) return 'names';
  return isSeries(others, (cell, before) => Number(cell) === Number(before) + 1) ? 'either' : 'data';
}

function isSeries(cells: string[], follows: (cell: string, before: string) => boolean): boolean {
  return cells.length >= 3 && cells.slice(1).every((cell, index) => follows(cell, cells[index]));
}
