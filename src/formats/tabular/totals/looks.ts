// Sorts rows past the head by all that the rules for them can see, a column at a time.
import type { Label } from './labels.js';
import type { Roles, Sheet } from './sheet.js';
import { wordingOf } from './suspects.js';
import type { Weights } from './weights.js';

/** A number for each row, which is equal for those with one wording, the same blanks and figures in the same columns. */
export function looksOf(
  sheet: Sheet,
  rows: Int32Array,
  { roles, weights }: { roles: Roles; weights: Weights },
): Int32Array {
  const looks = wordingsOf(sheet, rows);
  for (const column of roles.naming) {
    const isVoid = sheet.voidsAmong(rows, column);
    part(looks, (index) => isVoid[index] === 1);
  }
  const heavy: number[] = [];
  for (const column of [...roles.figures, ...roles.quantities]) {
    const [figures, weight] = [sheet.figures[column].all(), weights.sums[column] || Infinity];
    part(looks, (index) => figures[rows[index]] !== 0);
    rows.forEach((row, index) => Math.abs(figures[row]) >= weight && heavy.push(index));
  }
  // Whether such a figure counts depends on its neighbours.
  for (const index of heavy) looks[index] = rows.length + index;
  return looks;
}

function wordingsOf({ labels }: Sheet, rows: Int32Array): Int32Array {
  const byWording = new Map<string, number>();
  const byLabel = new Map<Label | undefined, number>();
  return rows.map((row) => {
    const label = labels.get(row);
    if (!byLabel.has(label)) byLabel.set(label, idIn(byWording, `${label?.kind} ${wordingOf(label)}`));
    return byLabel.get(label)!;
  });
}

function idIn(ids: Map<string, number>, key: string): number {
  if (!ids.has(key)) ids.set(key, ids.size);
  return ids.get(key)!;
}

/** Parts each look in two by a test, and numbers them afresh. */
function part(looks: Int32Array, test: (index: number) => boolean): void {
  const parts = new Int32Array(2 * looks.length);
  let count = 0;
  for (let index = 0; index < looks.length; index++)
    looks[index] = (parts[2 * looks[index] + Number(test(index))] ||= ++count) - 1;
}
