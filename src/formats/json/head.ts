import { indexesOf, type Column } from '../../columns/schema.js';
import { Texts } from '../../columns/texts.js';
import { heap } from '../../kernel/instance.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Context } from '../contract.js';
import { cellsAt, TextHead } from '../text/head.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import type { JsonLayout } from './layout.js';
import { valuePaths } from './names.js';
import { JsonScanner } from './scanner.js';

/** Past this many scans for one member each, a scan for all of them is the cheaper. */
const LONE_SCANS = 24;

export class JsonHead extends TextHead<JsonLayout> {
  readonly isOpen = true;
  readonly isEmpty: boolean;
  private loneScans = 0;

  constructor(input: OpenInput, context: Context, layout: JsonLayout) {
    super(input, context, layout);
    this.isEmpty = input.size === input.head.length && !/\S/.test(input.head.toString('latin1', layout.start));
    if (layout.shape !== 'lines') this.layout = this.withLeadIn(layout);
  }

  names(): readonly string[] {
    return this.once('names', () => this.scanOnly([], ({ scan }) => valuePaths(Texts.ofSpans(scan.rows).strings())));
  }

  has(name: string): boolean {
    return this.once(`has ${name}`, () => this.scanOnly([name], ({ scanner, scan }) => scanner.cells(scan, 0).isSeen));
  }

  protected sample<T>(column: Column, answer: (cells: Texts) => T): T {
    if (this.isInScanOfAll(column)) return answer(cellsAt(this.scanAll(), this.indexOf(column)));
    return this.scanOnly([column.name], (scanned) => answer(cellsAt(scanned, 0)));
  }

  protected scannerOf(names: readonly string[]): Scanner {
    return new JsonScanner(this.layout, names, HEAD_ROOM);
  }

  /** Whether to take a member from the scan of all, which must have had room and met no bad record. */
  private isInScanOfAll({ name }: Column): boolean {
    if (++this.loneScans <= LONE_SCANS || indexesOf(this.names(), name).length !== 1) return false;
    const { scan } = this.scanAll();
    return !scan.isFull && scan.issues.length === 0;
  }

  /** What stands between the first two records, up to the second's first name, is likely to start the others too. */
  private withLeadIn(layout: JsonLayout): JsonLayout {
    return this.scanOnly([], ({ scan: { rows } }) => {
      if (rows.length < 4) return layout;
      const [first, firstLength, second, secondLength] = rows;
      const gap = heap().toString('latin1', first + firstLength - 1, second);
      const opening = /^[^:]{0,60}/.exec(heap().toString('latin1', second, second + Math.min(secondLength, 60)))![0];
      return gap.length > 1000 ? layout : { ...layout, leadIn: { text: gap + opening, offset: gap.length } };
    });
  }
}
