import type { Fault } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { Texts } from '../../columns/texts/texts.js';
import { ScanIssue } from '../../kernel/bindings.generated.js';
import { heap, kernel } from '../../kernel/instance.js';
import type { LinesLayout } from '../linewise/layout.js';
import { LineScanner } from '../linewise/scanner.js';
import type { Room } from '../text/scanner.js';
import { pairsOf } from './pairs.js';

const COLOURED: Fault = {
  reason: 'a key has colour codes',
  hint: String.raw`pipe the log through sed $'s/\e\\[[0-9;]*m//g'`,
  maybeSound: true,
};

export class LogfmtScanner extends LineScanner {
  private readonly keys: number;

  constructor(layout: LinesLayout, names: readonly string[], room: Room) {
    super(layout, room, names.length);
    const columns = names.map((_, index) => index + 1);
    this.keys = this.keepNames(names, columns);
  }

  override records(lines: Texts): Texts {
    const recordOf = (line: string): string => JSON.stringify(Object.fromEntries(pairsOf(line)));
    return Texts.deferred(lines.length, (rows) =>
      Texts.of((rows ? lines.take(rows) : lines).strings().map(recordOf)).spans(),
    );
  }

  protected scanFields(): void {
    kernel.scanLogfmt(this.keys);
  }

  protected faultOf(kind: number, keyAddress: number): Fault {
    if (kind === ScanIssue.OtherForm) {
      const opening = heap().toString('latin1', keyAddress, keyAddress + 2);
      if (opening.startsWith('\0')) return { reason: 'the line starts with a NUL byte' };
      if (opening.startsWith('\x1b')) return COLOURED;
      return { reason: opening === '{"' ? 'the line is JSON, and not logfmt' : 'the line has no key=value pair' };
    }
    if (kind === ScanIssue.UnclosedQuote) return { reason: 'a quote never closes' };
    const key = quoted(heap().toString('utf8', keyAddress, heap().indexOf('=', keyAddress)));
    if (kind === ScanIssue.RepeatedMember) return { reason: `the key ${key} comes twice, with different values` };
    return { reason: `text follows the closing quote of the key ${key}` };
  }
}
