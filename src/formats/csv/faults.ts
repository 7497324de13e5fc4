// What the scanner logs in place of a row, in words.
import { LIMITS } from '../../base/limits.js';
import { counted, grouped } from '../../base/wording.js';
import type { RowFault } from '../../columns/batch.js';
import { ScanIssue } from '../../kernel/bindings.generated.js';
import { QUOTE_HINT } from '../text/scan-issues.js';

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
