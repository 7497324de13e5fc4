// Where `cat` repeats a header, only its first row is known again. Its titles and units would be read as rows.
import { dataError, type Fault } from '../../../base/errors.js';
import { ScanIssue } from '../../../kernel/bindings.generated.js';
import type { OpenInput } from '../../../storage/sources/open.js';
import type { Table } from '../../tabular/table.js';
import { lineCountOf } from '../layout.js';
import type { Scan } from '../scanner.js';

const HINT = 'name the files that were joined, or pass over such lines with --comment, in place of any --header-rows';

export const UNSEEN_EXTRAS: Fault = {
  reason: 'the header is repeated here, and the rows that go with it would be read as data',
  hint: HINT,
  isFatal: true,
};

/**
 * Refuses those that come again in the head's scan. It says whether a later repeat of the header is in doubt, which it is
 * not if the head shows that the header comes alone.
 */
export function vouchForExtras({ name, head }: OpenInput, { extras, header }: Table, scan: Scan): boolean {
  const fitting = extras.filter(({ cells }) => cells.length >= header!.cells.length);
  for (const { text } of fitting) {
    const found = repeatOf(text!, head.subarray(scan.start));
    if (!found) continue;
    const place = { file: name, line: 1 + lineCountOf(head.subarray(0, scan.start + found.at + 1)), row: found.text };
    throw dataError({ reason: 'a row that goes with the header is repeated here', hint: HINT }, place);
  }
  return fitting.length > 0 && !scan.issues.some((kind, at) => at % 4 === 0 && kind === ScanIssue.RepeatedHeader);
}

/** A line that repeats this one, and the offset of the line end before it. A rule is as wide as its own table. */
function repeatOf(text: string, rows: Buffer): { at: number; text: string } | undefined {
  const at = ['\n', '\r'].map((end) => rows.indexOf(`\n${text}${end}`)).find((index) => index >= 0);
  if (at !== undefined) return { at, text };
  if (!/^[-:|+ ]+$/.test(text) || !rows.includes('---')) return undefined;
  const drawn = text.trim().replace(/[|+]/g, '\\$&').replace(/-+/g, '-{2,}');
  const rule = new RegExp(`\n( *${drawn} *)[\r\n]`).exec(rows.toString('latin1'));
  return rule?.[1].includes('---') ? { at: rule.index, text: rule[1] } : undefined;
}
