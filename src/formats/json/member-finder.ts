import { Texts } from '../../columns/texts/texts.js';
import { Block } from '../text/block.js';
import { JSON_LINES } from './layout.js';
import { JsonScanner } from './scanner.js';

/** Finds what a name means in JSON lines that another format has made, just as it is found in a file of them. */
export class MemberFinder {
  private readonly block = new Block();
  private scanner?: JsonScanner;

  /** With no name it finds the records themselves. */
  constructor(private readonly name?: string) {}

  /** The cells last until the next call. */
  find(lines: Buffer, count: number): { cells: Texts; isSeen: boolean } {
    const { block, name } = this;
    this.scanner?.free();
    const scanner = (this.scanner = new JsonScanner(JSON_LINES, name === undefined ? [] : [name], {
      rows: count,
      cells: count,
    }));
    block.hold(lines, true);
    const scan = scanner.scan(block, 0, block.end);
    if (scan.issues.length > 0) throw new Error(scanner.fault(scan, 0).fault.reason);
    if (scan.rows.length !== 2 * count || scan.next < block.end) throw new Error('a value is not valid JSON');
    if (name === undefined) return { cells: scanner.records(Texts.ofSpans(scan.rows)), isSeen: true };
    const { find, types, isSeen } = scanner.cells(scan, 0);
    return { cells: Texts.ofSpans(find(), types), isSeen };
  }

  free(): void {
    this.scanner?.free();
    this.block.free();
  }
}
