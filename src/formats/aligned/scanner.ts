import type { Fault } from '../../base/errors.js';
import { counted, grouped, quoted } from '../../base/wording.js';
import { Texts } from '../../columns/texts/texts.js';
import { ScanIssue } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { withScratch } from '../../kernel/scratch.js';
import { LineScanner } from '../linewise/scanner.js';
import { MOST_COLUMNS } from '../tabular/totals/sheet.js';
import type { Block } from '../text/block.js';
import type { Room, Scan } from '../text/scanner.js';
import { DOUBTFUL_TOTAL, withoutTotals } from '../text/tables/drop-totals.js';
import { UNSEEN_EXTRAS } from '../text/tables/extras.js';
import type { AlignedLayout } from './layout.js';
import { keepsToCuts, OTHER_WIDTHS } from './sections.js';
import { GAP, SHIFTED } from './shifts.js';

export class AlignedScanner extends LineScanner {
  override readonly notesLastRows: boolean;
  private readonly cuts: number;
  private readonly rigidCuts: number;
  private readonly header: number;

  constructor(
    private readonly layout: AlignedLayout,
    room: Room,
  ) {
    const { names, cuts, header, totals } = layout;
    super(layout, room, names.length);
    this.notesLastRows = totals?.tail !== undefined;
    this.header = header === undefined ? 0 : this.keep([header]).byteOffset;
    this.cuts = this.keepPlaces(cuts);
    this.rigidCuts = this.keepPlaces(layout.rigidCuts);
  }

  override scan(block: Block, start: number, stop: number): Scan {
    const { layout } = this;
    const scan = super.scan(block, start, stop);
    if (!layout.totals?.drop) return scan;
    const spans = integersAt(this.cellsAddress, scan.rows.length * this.width);
    const columns = (): Texts[] =>
      layout.names.slice(0, MOST_COLUMNS).map((_, column) => Texts.ofSpans(this.cells(scan, column).find()));
    return withScratch(() => withoutTotals(scan, spans, block, layout, columns, () => false));
  }

  override repeatFault(row: () => string): Fault | undefined {
    const { doubtsRepeats, nameWords } = this.layout;
    if (doubtsRepeats) return UNSEEN_EXTRAS;
    return !nameWords || keepsToCuts(row(), this.layout, nameWords) ? undefined : OTHER_WIDTHS;
  }

  protected scanFields(): void {
    const { fewest, lastStart = 0 } = this.layout;
    kernel.scanAligned(this.cuts, fewest, this.header, lastStart, this.rigidCuts);
  }

  protected faultOf(kind: number, column: number): Fault {
    const { names } = this.layout;
    if (kind === ScanIssue.DoubtfulTotal) return DOUBTFUL_TOTAL;
    if (kind === ScanIssue.ShiftedFields) return SHIFTED;
    if (kind === ScanIssue.EmptyField) return GAP;
    if (kind === ScanIssue.OtherForm) return { reason: `the row runs out of the column ${quoted(names[column])}` };
    return {
      reason: `the row has ${counted(column, 'field')}, not ${grouped(names.length)}`,
      hint: '--ragged pads rows that lack their last fields; --footer drops notes',
    };
  }

  private keepPlaces(places?: readonly number[]): number {
    if (!places) return 0;
    const address = this.allocate(4 * places.length);
    integersAt(address, places.length).set(places);
    return address;
  }
}
