// `--total-rows drop`: a scan's totals become scan issues, so that no later stage sees them as rows.
import type { Fault } from '../../../base/errors.js';
import { RowMap } from '../../../columns/rows/row-map.js';
import type { Texts } from '../../../columns/texts/texts.js';
import { ScanIssue } from '../../../kernel/bindings.generated.js';
import { heap } from '../../../kernel/instance.js';
import { visitVerdicts } from '../../tabular/totals/past-head.js';
import { Sheet } from '../../tabular/totals/sheet.js';
import type { Block } from '../block.js';
import type { Scan } from '../scanner.js';
import type { TableLayout } from './layout.js';

export const DOUBTFUL_TOTAL: Fault = {
  reason: 'past the head, a label or a blank does not show whether this row is a total',
  hint: '--total-rows keep reads every row, and --where then leaves out the totals',
  isFatal: true,
};

/** `ends` is the scanner's record of the rows' cells, from which the totals are cut as they are from `scan.rows`. */
export function withoutTotals(
  scan: Scan,
  ends: Int32Array,
  block: Block,
  layout: TableLayout,
  columns: () => Texts[],
  isTotalRow: (row: string) => boolean,
): Scan {
  const { rows } = scan;
  const width = ends.length / (rows.length / 2);
  const kinds = totalsIn(scan, block, layout, columns);
  const issues = [...scan.issues];
  for (let at = 0; at < issues.length; at += 4) {
    if (issues[at] === ScanIssue.FieldCount && isTotalRow(heap().toString('utf8', issues[at + 1], issues[at + 2])))
      issues[at] = ScanIssue.TotalRow;
  }

  // They were added in order.
  const cut = kinds.rows;
  kinds.forEach((kind, row) => issues.push(kind, rows[2 * row], rows[2 * row] + rows[2 * row + 1], 0));
  cut.forEach((row, before) => {
    const next = cut.at(before + 1) ?? rows.length / 2;
    rows.copyWithin(2 * (row - before), 2 * (row + 1), 2 * next);
    ends.copyWithin(width * (row - before), width * (row + 1), width * next);
  });
  return { ...scan, rows: rows.subarray(0, rows.length - 2 * cut.length), issues: new Int32Array(issues) };
}

function totalsIn(
  { rows, start, next }: Scan,
  block: Block,
  { totals }: TableLayout,
  columns: () => Texts[],
): RowMap<ScanIssue> {
  const { offsets, headEnd, precedents } = totals!.drop!;
  const offsetOf = (row: number): number => block.offsetOf(rows[2 * row]);
  const kinds = new RowMap<ScanIssue>(rows.length / 2);
  if (start < headEnd) {
    const known = new Set(offsets);
    for (let row = 0; row < rows.length / 2; row++) if (known.has(offsetOf(row))) kinds.add(row, ScanIssue.TotalRow);
  }
  if (!precedents || next <= headEnd) return kinds;
  visitVerdicts(new Sheet(columns()), precedents, (row, verdict) => {
    if (verdict !== 'data' && offsetOf(row) >= headEnd)
      kinds.add(row, verdict === 'total' ? ScanIssue.TotalRow : ScanIssue.DoubtfulTotal);
  });
  return kinds;
}
