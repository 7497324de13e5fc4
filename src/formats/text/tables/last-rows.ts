// The totals and notes among the last rows of a table of text that is longer than its head.
import { dataError } from '../../../base/errors.js';
import { Texts } from '../../../columns/texts/texts.js';
import type { Located } from '../../findings.js';
import type { InputOptions } from '../../options.js';
import { closingTotal, findTotals, lastWithFigures } from '../../tabular/totals/in-head.js';
import { judgeLaterRows, precedentsOf } from '../../tabular/totals/past-head.js';
import { FOOTER_HINT, JOINED_HINT, refuseNotes, refuseTotals, type Stretch } from '../../tabular/totals/refusals.js';
import { MOST_COLUMNS, Sheet } from '../../tabular/totals/sheet.js';
import { totalOf, type Total } from '../../tabular/totals/suspects.js';
import { findTrailer } from '../../tabular/totals/trailers.js';
import { Block } from '../block.js';
import { HEAD_ROOM } from '../scanner.js';
import type { TableLayout, Tabulation } from './layout.js';
import { sheetOf } from './totals.js';

/** It needs scratch memory. The head is scanned again only if the last rows have a label or a blank. */
export function reviewLastRows<Own extends TableLayout>(
  { scannerOf, cellsOf }: Tabulation<Own>,
  { rows: lastRows, isJoined }: { rows: Located[]; isJoined: boolean },
  layout: Own,
  head: Buffer,
  options: InputOptions,
): void {
  const rows = lastRows.map(({ place }) => cellsOf(place.row!, layout));
  const columnAt = (index: number): Texts => Texts.of(rows.map((cells) => cells.at(index) ?? ''));
  const sheet = new Sheet(layout.names.slice(0, MOST_COLUMNS).map((_, index) => columnAt(index)));
  const isGappy = (): boolean => sheet.columns.some((_, column) => sheet.isVoid(sheet.length - 1, column));
  if (sheet.length === 0) return;
  const trailer = findTrailer(sheet, sheet.length - 1, lastRows.at(-1)!.place.line - layout.line);
  if (!trailer && sheet.labels.size === 0 && layout.names.length > 1 && !isGappy()) return;

  const [block, scanner] = [new Block(), scannerOf({ ...layout, totals: undefined }, HEAD_ROOM)];
  try {
    block.hold(head, false);
    const first = sheetOf({ scanner, scan: scanner.scan(block, layout.start, block.end) }, layout);
    refuseAmong(
      { sheet, options, isJoined, use: layout.totals!.tail!.use, placeOf: (row) => lastRows[row].place },
      first,
      trailer,
    );
  } finally {
    scanner.free();
    block.free();
  }
}

function refuseAmong(last: Stretch, head: Sheet, trailer?: Total): void {
  const { sheet, options } = last;
  const totals = options.totalRows === 'keep' ? [] : totalsAmong(sheet, head);
  if (trailer && options.totalRows !== 'keep' && !totals.some(({ row }) => row === trailer.row)) totals.push(trailer);
  // Whatever --total-rows drop could tell is gone by now.
  if (totals.length > 0 && options.totalRows === 'drop' && options.footer !== 0) {
    const reason = 'this row looks like a total, though rows like it may be data';
    const hint =
      totals[0].row === sheet.length - 1
        ? FOOTER_HINT
        : `--footer ${sheet.length - totals[0].row} drops it and the rows after it; --footer 0 keeps them`;
    throw dataError({ reason, hint: last.isJoined ? JOINED_HINT : hint }, last.placeOf(totals[0].row));
  }
  refuseTotals(totals, last);
  refuseNotes(last, () => head.sample(), totals);
}

function totalsAmong(sheet: Sheet, head: Sheet): Total[] {
  const { roles } = head;
  const end = lastWithFigures(sheet);
  if (sheet.labels.size === 0 && !roles.filled.some((column) => sheet.isVoid(end, column))) return [];
  const known = precedentsOf(head, findTotals(head, false));
  const closing = closingTotal(sheet, end, (label) => known.labels.includes(label));
  // A doubt about a row with no label comes of its figure, which is as much as the last rows can show.
  const others = judgeLaterRows(sheet, known).filter(
    ({ row, label, verdict }) => (label ? verdict === 'total' : verdict !== 'data') && row !== closing?.row,
  );
  return [...others.map((total) => totalOf(total, total.because, roles)), ...(closing ? [closing] : [])];
}
