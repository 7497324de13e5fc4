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
      return { reason: `the member ${memberAt(rest)} comes twice in one object`, isFatal };
    case ScanIssue.CrossedArray:
      return {
        reason: `the member ${memberAt(rest)} is in an array of objects here, where the query's path leads into one object`,
        hint: 'a[].b is b of each element, and coalesce(a.b, a[].b) reads the objects and the elements',
        isFatal: true,
      };
    default: {
      const found = /^[^\r\n]{0,20}/.exec(rest)![0];
      return { reason: `broken JSON: ${found === '' ? 'it ends too soon' : `unexpected ${quoted(found)}`}`, isFatal };
    }
  }
}

function memberAt(text: string): string {
  return quoted(text.split('"').find(Boolean) ?? '');
}
