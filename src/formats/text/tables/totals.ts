// Totals and notes in a table of text: those of the head before it is read, and those of the last rows after.
import { dataError, type Place } from '../../../base/errors.js';
import { counted } from '../../../base/wording.js';
import { Texts } from '../../../columns/texts.js';
import { heap, kernel } from '../../../kernel/instance.js';
import type { Located } from '../../findings.js';
import type { InputOptions } from '../../options.js';
import { closingTotal, findTotals, lastWithFigures } from '../../tabular/totals/in-head.js';
import { judgeLaterRows, precedentsOf, type Precedents } from '../../tabular/totals/past-head.js';
import { hiddenSubtotals, refuseNotes, refuseTotals, type ColumnUse } from '../../tabular/totals/refusals.js';
import { MOST_COLUMNS, Sheet } from '../../tabular/totals/sheet.js';
import { totalOf } from '../../tabular/totals/suspects.js';
import { hidesSubtotals } from '../../tabular/totals/weights.js';
import { Block } from '../block.js';
import { cellsAt, type HeadScan } from '../head.js';
import { HEAD_ROOM, type Scanner } from '../scanner.js';
import type { TableLayout, Tabulation } from './layout.js';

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
  const sheet = sheetOf(head);
  const stretch = { sheet, options, use, placeOf: (row: number) => placeIn(head, row) };
  const totals = options.totalRows === 'keep' ? [] : findTotals(sheet, isWhole);
  const closing = options.footer === 0 ? undefined : totals.find(({ isClosing }) => isClosing);
  if (closing && hidesSubtotals(sheet, closing, totals)) throw hiddenSubtotals(stretch.placeOf(closing.row));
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

/** Refuses the totals and notes among the last rows of an input that is longer than its head. */
export function reviewLastRows<Own extends TableLayout>(
  { scannerOf, cellsOf }: Tabulation<Own>,
  lastRows: Located[],
  layout: Own,
  input: { name: string; head: Buffer },
  options: InputOptions,
): void {
  const rows = lastRows.map(({ place }) => cellsOf(place.row!, layout));
  const sheet = new Sheet(
    layout.names.slice(0, MOST_COLUMNS).map((_, column) => Texts.of(rows.map((cells) => cells.at(column) ?? ''))),
  );
  if (
    sheet.length === 0 ||
    (sheet.labels.size === 0 && layout.names.length > 1 && !sheet.cells(sheet.length - 1).includes(''))
  )
    return;

  withHead(input, layout, scannerOf({ ...layout, totals: undefined }, HEAD_ROOM), (head) => {
    const isWorthJudging =
      options.totalRows !== 'keep' && (sheet.labels.size > 0 || sheet.rowsBlankIn(head.roles.naming).length > 0);
    const known = isWorthJudging ? precedentsOf(head, findTotals(head, false)) : undefined;
    const later = known ? judgeLaterRows(sheet, known).filter(({ verdict }) => verdict === 'total') : [];
    const closing = known && closingTotal(sheet, lastWithFigures(sheet), (label) => known.labels.includes(label));
    const totals = [
      ...later.map((total) => totalOf(total, total.because, head.roles)).filter(({ row }) => row !== closing?.row),
      ...(closing ? [closing] : []),
    ];
    const stretch = { sheet, options, use: layout.totals!.tail!.use, placeOf: (row: number) => lastRows[row].place };
    if (closing && options.totalRows === 'drop' && options.footer !== 0) {
      const reason = 'the last row looks like a total, though rows like it may be data';
      throw dataError({ reason, hint: '--footer 1 drops it; --footer 0 keeps it' }, stretch.placeOf(closing.row));
    }
    refuseTotals(totals, stretch);
    refuseNotes(stretch, () => head.sample(), totals);
  });
}

function sheetOf(head: HeadScan & { layout: TableLayout }): Sheet {
  return new Sheet(head.layout.names.slice(0, MOST_COLUMNS).map((_, column) => cellsAt(head, column)));
}

function withHead(
  { head }: { head: Buffer },
  layout: TableLayout,
  scanner: Scanner,
  look: (sheet: Sheet) => void,
): void {
  const block = new Block();
  try {
    block.hold(head, false);
    look(sheetOf({ layout, scanner, scan: scanner.scan(block, layout.start, block.end) }));
  } finally {
    scanner.free();
    block.free();
  }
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
