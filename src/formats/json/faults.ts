// What the scanner logs in place of a row, in words.
import type { Fault } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { grouped, quoted } from '../../base/wording.js';
import { ScanIssue } from '../../kernel/bindings.generated.js';
import type { JsonLayout } from './layout.js';

/** `rest` is the text from where the scanner failed. */
export function jsonFault(kind: number, rest: string, layout: JsonLayout): Fault {
  const isFatal = layout.shape !== 'lines';
  switch (kind) {
    case ScanIssue.TooDeep:
      return { reason: `JSON is nested more than the limit of ${grouped(LIMITS.jsonDepth)} deep`, isFatal: true };
    case ScanIssue.NoRecords:
      return {
        reason: `there is no array at ${quoted(layout.path.join('.'))}`,
        hint: '--records names the path to it',
        isFatal,
      };
    case ScanIssue.NotAnObject:
      return { reason: 'a record is not a JSON object', isFatal };
    case ScanIssue.RepeatedMember:
      return { reason: `the member ${quoted(rest.split('"').find(Boolean) ?? '')} comes twice in one object`, isFatal };
    default: {
      const found = /^[^\r\n]{0,20}/.exec(rest)![0];
      return { reason: `broken JSON: ${found === '' ? 'it ends too soon' : `unexpected ${quoted(found)}`}`, isFatal };
    }
  }
}
