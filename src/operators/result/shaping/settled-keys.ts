import { call } from '../../../query/expr.js';
import type { SortKey } from '../../../query/result/plan.js';
import type { Pipeline } from './pipeline.js';

/** Settles what only all the rows can show about their order. A few rows show most keys to need no more. */
export async function settledKeys(rows: Pipeline, keys: SortKey[]): Promise<SortKey[]> {
  const settled: SortKey[] = [];
  for (const key of await withSettledTypes(rows, keys)) settled.push(await withSettledClock(rows, key));
  return settled;
}

/** Finds out which tentative keys go as numbers. */
async function withSettledTypes(rows: Pipeline, keys: SortKey[]): Promise<SortKey[]> {
  const hasTentative = (some: SortKey[]): boolean => some.some(({ isTentative }) => isTentative);
  const left = hasTentative(keys) ? asTextUnless(keys, rows.glance('allNumbers', keys)) : keys;
  return hasTentative(left) ? asTextUnless(left, await rows.survey('allNumbers', left)) : left;
}

function asTextUnless(keys: SortKey[], areNumbers: boolean[] | undefined): SortKey[] {
  return keys.map((key, index) =>
    areNumbers?.[index] === false ? { expr: key.written!, isDescending: key.isDescending } : key,
  );
}

/** Labels of which only some have an offset go by their clock. */
async function withSettledClock(rows: Pipeline, key: SortKey): Promise<SortKey> {
  if (key.expr.type !== 'date' || !key.written || rows.glance('clockLabels', key) === false) return key;
  const labels = await rows.survey('clockLabels', key);
  return labels && labels.hasBare && labels.hasOffset ? { ...key, expr: call('clock rank', 'date', key.expr) } : key;
}
