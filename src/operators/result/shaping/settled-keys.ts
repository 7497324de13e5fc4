import type { SortKey } from '../../../query/result/plan.js';
import type { Pipeline } from './pipeline.js';

/** Finds out which tentative keys go as numbers. A few rows show most that do not. */
export async function settledKeys(rows: Pipeline, keys: SortKey[]): Promise<SortKey[]> {
  const hasTentative = (some: SortKey[]): boolean => some.some(({ isTentative }) => isTentative);
  const left = hasTentative(keys) ? asTextUnless(keys, rows.glance('allNumbers', keys)) : keys;
  return hasTentative(left) ? asTextUnless(left, await rows.survey('allNumbers', left)) : left;
}

function asTextUnless(keys: SortKey[], areNumbers: boolean[] | undefined): SortKey[] {
  return keys.map((key, index) =>
    areNumbers?.[index] === false ? { expr: key.written!, isDescending: key.isDescending } : key,
  );
}
