// JSON has no habit of totals, but kagg's own results do, and they are piped into kagg.
import { dataError } from '../../base/errors.js';
import { TOTAL_NAME } from '../../columns/grid.js';
import { spelled } from '../../columns/schema.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { QueryUse } from '../contract.js';

const NAME_BEFORE = /[{,]("(?:[^"\\]|\\.)*")$/;
const LONGEST_NAME = 1000;

/** The first total has its label in the last key, as all the others do. It is data if the query groups by or tests that. */
export function refuseOwnTotals({ name: file, head }: OpenInput, { selecting }: QueryUse): void {
  const at = head.indexOf(`:"${TOTAL_NAME}"`);
  const found = at < 0 ? null : NAME_BEFORE.exec(head.toString('utf8', Math.max(at - LONGEST_NAME, 0), at));
  const name = found?.[1].slice(1, -1);
  if (name === undefined || selecting.some(({ column }) => column.name === name)) return;
  const line = head.toString('latin1', 0, at).split('\n').length;
  const condition = `coalesce(${spelled(name)}, "-") != "${TOTAL_NAME}"`;
  const hint = `--where '${condition}' leaves out all such rows; --total-rows keep reads them as data`;
  throw dataError({ reason: 'this record looks like a total of others: it is labelled so', hint }, { file, line });
}
