// The totals and notes in the head of a table of text, which are dealt with before it is read.
import type { Place } from '../../../base/errors.js';
import { counted } from '../../../base/wording.js';
import { Texts } from '../../../columns/texts/texts.js';
import { heap, kernel } from '../../../kernel/instance.js';
import type { InputOptions } from '../../options.js';
import { findTotals } from '../../tabular/totals/in-head.js';
import { precedentsOf, type Precedents } from '../../tabular/totals/past-head.js';
import { refuseHiddenSubtotals, refuseNotes, refuseTotals, type ColumnUse } from '../../tabular/totals/refusals.js';
import { MOST_COLUMNS, Sheet } from '../../tabular/totals/sheet.js';
import type { Block } from '../block.js';
import type { HeadScan } from '../head.js';
import type { TableLayout } from './layout.js';

/** What reading needs to know about totals. It is plain data. */
export interface TotalsPlan {
  /** With `--total-rows drop`: the offsets of the head's totals, where the head's rows end, and how later ones are told. */
  drop?: { offsets: number[]; headEnd: number; precedents?: Precedents };
  /** Present if the input goes on past the head. */
  tail?: { use?: ColumnUse };
}

export interface ScannedHead extends HeadScan {
  name: string;
  block: Block;
  layout: TableLayout;
}

/** Refuses the head's totals and notes, or plans to drop them. It needs scratch memory. */
export function planTotals(
  head: ScannedHead,
  options: InputOptions,
  use?: ColumnUse,
): { plan: TotalsPlan; facts: string[] } {
  const { scan, block } = head;
  const isWhole = block.isLast && scan.next >= block.end;
  const sheet = sheetOf(head, head.layout);
  const stretch = { sheet, options, use, placeOf: (row: number) => placeIn(head, row) };
  const totals = options.totalRows === 'keep' ? [] : findTotals(sheet, isWhole);
  if (isWhole) refuseHiddenSubtotals(totals, stretch);
  if (options.totalRows !== 'drop') refuseTotals(totals, stretch);
  if (isWhole) refuseNotes(stretch, () => sheet.sample(), totals);

  const plan: TotalsPlan = { tail: isWhole ? undefined : { use } };
  if (options.totalRows === 'drop') {
    const offsets = totals.map(({ row }) => block.offsetOf(scan.rows[2 * row]));
    plan.drop = { offsets, headEnd: scan.next, precedents: isWhole ? undefined : precedentsOf(sheet, totals) };
  }
  if (totals.length === 0) return { plan, facts: [] };
  const [{ row, because }] = totals;
  const fate = plan.drop ? 'left out' : 'read as data';
  return {
    plan,
    facts: [`${counted(totals.length, 'total')} ${fate}, from line ${stretch.placeOf(row).line} (${because})`],
  };
}

export function sheetOf({ scanner, scan }: HeadScan, { names }: TableLayout): Sheet {
  const columnAt = (index: number): Texts => Texts.deferred(scan.rows.length / 2, scanner.cells(scan, index).find);
  const { rows } = scan;
  const hasBlankAbove = (row: number): boolean =>
    kernel.countLines(rows[2 * row - 2] + rows[2 * row - 1], rows[2 * row]) > 1;
  return new Sheet(
    names.slice(0, MOST_COLUMNS).map((_, index) => columnAt(index)),
    hasBlankAbove,
  );
}

function placeIn({ name, block, layout, scan }: ScannedHead, row: number): Place {
  const [address, length] = scan.rows.subarray(2 * row, 2 * row + 2);
  const line = layout.line + kernel.countLines(block.addressOf(layout.start), address);
  return {
    file: name,
    line,
    row: heap()
      .toString('utf8', address, address + length)
      .replace(/\r$/, ''),
  };
}
