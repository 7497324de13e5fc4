import { isUtf8 } from 'node:buffer';
import type { Fault } from '../../base/errors.js';
import { gatherSpans } from '../../columns/rows/selection.js';
import { ScanIssue } from '../../kernel/bindings.generated.js';
import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import type { NamedLayout } from '../linewise/layout.js';
import { LineScanner } from '../linewise/scanner.js';
import type { Block } from '../text/block.js';
import type { Cells, Room, Scan } from '../text/scanner.js';

abstract class FieldlessScanner extends LineScanner {
  protected scanFields(): void {
    kernel.scanWholeLines();
  }

  protected faultOf(): Fault {
    return { reason: 'the line does not match --pattern' };
  }
}

export class WholeLineScanner extends FieldlessScanner {
  protected override readonly keepsBlank = true;

  override cells({ rows }: Scan): Cells {
    return { find: (some) => (some ? gatherSpans(rows, some) : rows), isSeen: true };
  }
}

/** The kernel finds the lines, and the regular expression their cells. */
export class PatternScanner extends FieldlessScanner {
  private readonly names: string[];

  constructor(
    layout: NamedLayout,
    room: Room,
    private readonly pattern: RegExp,
  ) {
    super(layout, room, layout.names.length);
    this.names = layout.names;
  }

  override scan(block: Block, start: number, stop: number): Scan {
    const scan = super.scan(block, start, stop);
    const { rows } = scan;
    const base = block.addressOf(start);
    const ascii = scan.isAscii ? bytesAt(base, scan.next - start).toString('latin1') : undefined;
    const cells = integersAt(this.cellsAddress, rows.length * this.width);
    const issues: number[] = [];
    let kept = 0;
    for (let at = 0; at < rows.length; at += 2) {
      const address = rows[at];
      const length = rows[at + 1];
      const line = ascii?.slice(address - base, address - base + length) ?? decoded(bytesAt(address, length));
      const match = this.pattern.exec(line);
      if (match) {
        this.locate(match, address, line.length === length, cells, kept * this.width);
        rows[kept++] = address;
        rows[kept++] = length;
      } else {
        issues.push(ScanIssue.OtherForm, address, address + length, 0);
      }
    }
    return { ...scan, rows: rows.subarray(0, kept), issues: Int32Array.from(issues) };
  }

  /** Any place where the line has a group's text will do, and finding one is far faster than asking for indices. */
  private locate(match: RegExpExecArray, address: number, isOneByte: boolean, cells: Int32Array, at: number): void {
    const line = match.input;
    for (const name of this.names) {
      const text = match.groups![name] ?? '';
      const index = line.indexOf(text);
      cells[at++] = address + (isOneByte ? index : Buffer.byteLength(line.slice(0, index)));
      cells[at++] = isOneByte ? text.length : Buffer.byteLength(text);
    }
  }
}

/** Invalid text keeps its bytes, to be refused only in a cell that the query uses. */
function decoded(line: Buffer): string {
  return line.toString(isUtf8(line) ? 'utf8' : 'latin1');
}
