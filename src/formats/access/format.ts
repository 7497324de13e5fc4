import type { Fault } from '../../base/errors.js';
import { AccessField } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import type { Format } from '../contract.js';
import { isLogOf } from '../linewise/first-lines.js';
import { readAsLines } from '../linewise/head.js';
import { linesLayout, type NamedLayout } from '../linewise/layout.js';
import { LineScanner } from '../linewise/scanner.js';

const NAMES = Object.keys(AccessField);
const ENTRY = /^[^\s",]+ (?:\S+ \S+|- [^[]+) \[[^\]]+\] "(?:[^"\\]|\\.)*" (?:\d{3}|-) (?:\d+|-)(?: |$)/;

export const access: Format<NamedLayout> = {
  title: 'an access log',
  extensions: [],
  ...readAsLines(
    (opening, { options }) => ({ ...linesLayout('access', opening, options), names: NAMES }),
    (layout, room) => new AccessScanner(layout, room, NAMES.length),
  ),

  detect: (input, context) => isLogOf(input, context, (line) => ENTRY.test(line)),

  describe: () => ['an access log'],
};

class AccessScanner extends LineScanner {
  protected scanFields(): void {
    kernel.scanAccess();
  }

  protected faultOf(_kind: number, field: number): Fault {
    return {
      reason: `the line is not in the common or combined log format: its ${NAMES[field]} cannot be found`,
      hint: '--pattern reads any other log',
    };
  }
}
