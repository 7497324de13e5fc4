// JSON has no habit of totals, but kagg's own results do, and they are piped into kagg. The first total has its label in
// the last key, as all the others do. They are data if the query groups by or tests that key.
import { dataError, type Place } from '../../base/errors.js';
import { shellWord } from '../../base/wording.js';
import { TOTAL_NAME } from '../../columns/grid.js';
import { spelled } from '../../columns/schema.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Findings } from '../findings.js';

const LABEL = `:"${TOTAL_NAME}"`;
const NAME_BEFORE = /[{,]("(?:[^"\\]|\\.)*")$/;
const LONGEST_NAME = 1000;

/** `selecting` names the members that the query groups by or tests. */
export function refuseTotalsInHead({ name: file, head }: OpenInput, selecting: readonly string[]): void {
  // A search is slow if its first byte is common, as a colon is.
  const at = head.includes(TOTAL_NAME) ? head.indexOf(LABEL) : -1;
  if (at < 0) return;
  const line = head.toString('latin1', 0, at).split('\n').length;
  refuseLabel(head.toString('utf8', Math.max(at - LONGEST_NAME, 0), at), selecting, { file, line });
}

/** A result by one key has only one total, which is its last row. */
export function refuseLastTotal({ lastRows }: Findings, selecting: readonly string[]): void {
  for (const { place } of lastRows.slice(-1)) {
    const at = place.row!.lastIndexOf(LABEL);
    if (at >= 0) refuseLabel(place.row!.slice(Math.max(at - LONGEST_NAME, 0), at), selecting, place);
  }
}

function refuseLabel(textBefore: string, selecting: readonly string[], place: Place): void {
  const name = NAME_BEFORE.exec(textBefore)?.[1].slice(1, -1);
  if (name === undefined || selecting.includes(name)) return;
  const condition = `coalesce(${spelled(name)}, "-") != "${TOTAL_NAME}"`;
  const hint = `--where ${shellWord(condition)} leaves out all such rows; --total-rows keep reads them as data`;
  throw dataError({ reason: 'this record looks like a total of others: it is labelled so', hint }, place);
}
