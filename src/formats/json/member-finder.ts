import { Texts } from '../../columns/texts.js';
import { Block } from '../text/block.js';
import { JSON_LINES } from './layout.js';
import { JsonScanner } from './scanner.js';

/** Finds what a name means in records that another format has made, just as it is found in a file of JSON. */
export class MemberFinder {
  private readonly block = new Block();
  private scanner?: JsonScanner;

  constructor(private readonly name: string) {}

  /** The cells last until the next call. */
  find(records: readonly string[]): { cells: Texts; isSeen: boolean } {
    const { block } = this;
    const room = records.length + 1;
    this.scanner?.free();
    this.scanner = new JsonScanner(JSON_LINES, [this.name], { rows: room, cells: room });
    block.hold(Buffer.from(records.join('\n')), true);
    const scan = this.scanner.scan(block, 0, block.end);
    if (scan.issues.length > 0) throw new Error(this.scanner.fault(scan, 0).fault.reason);
    if (scan.rows.length !== 2 * records.length) throw new Error('a value is not valid JSON');
    const { find, types, isSeen } = this.scanner.cells(scan, 0);
    return { cells: Texts.ofSpans(find(), types), isSeen };
  }

  free(): void {
    this.scanner?.free();
    this.block.free();
  }
}
