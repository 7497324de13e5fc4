// What the scanners log in place of a row, in words.
import { ScanIssue } from '../../kernel/bindings.generated.js';
import type { Fault } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { counted, grouped, quoted } from '../../base/wording.js';
import type { Layout } from './layout.js';

/** A fatal fault stops the run even with `--skip-bad`, since a limit is passed or the row's extent is unknown. */
export interface RowFault extends Fault {
  isFatal?: boolean;
}

export const ENCODING_HINT = "--encoding names the file's encoding, such as windows-1252 or utf-16";
const QUOTE_HINT = 'a quote inside a quoted field is written twice; --quote none reads quotes as plain text';

export const UNCLOSED_QUOTE: RowFault = { reason: 'a quote never closes', hint: QUOTE_HINT, isFatal: true };
export const RECORD_TOO_LONG: RowFault = {
  reason: 'a record is longer than the limit of 64 MiB',
  hint: 'a quote or a bracket that never closes would cause this',
  isFatal: true,
};

export function csvFault(kind: number, fields: number, columns: number): RowFault {
  if (kind === ScanIssue.TextAfterQuote) return { reason: 'text follows a closing quote', hint: QUOTE_HINT };
  if (kind === ScanIssue.BrokenQuoting) {
    return { reason: 'a quote opens here and closes in the middle of a later field', hint: QUOTE_HINT, isFatal: true };
  }
  if (fields > LIMITS.columns)
    return { reason: `more than the limit of ${grouped(LIMITS.columns)} columns`, isFatal: true };
  const hint =
    fields < columns
      ? '--ragged pads short rows; --comment and --footer drop notes'
      : 'a cell that holds the delimiter needs quotes; --delimiter and --skip set the delimiter and the header';
  return { reason: `the row has ${counted(fields, 'field')}, not ${grouped(columns)}`, hint };
}

/** `rest` is the text from where the scanner failed. */
export function jsonFault(kind: number, rest: string, layout: Layout & { format: 'json' }): RowFault {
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
