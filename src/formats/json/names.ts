import { LIMITS } from '../../base/limits.js';
import type { Members } from '../text/open-head.js';
import { parseRecords } from './records.js';

/** The paths of the values in some valid records, in order of appearance. An array is one value. */
export function valuePaths(records: readonly string[]): Members {
  /** For each path, whether it has had a value other than null. */
  const paths = new Map<string, boolean>();
  const parents = new Set<string>();
  const withDigits = new Set<string>();

  function walk(object: object, prefix: string): void {
    for (const [name, value] of Object.entries(object) as [string, unknown][]) {
      const path = prefix + name;
      if (typeof value === 'string' && /\d/.test(value)) withDigits.add(path);
      if (typeof value === 'object' && value !== null && !Array.isArray(value)) {
        parents.add(path);
        walk(value, `${path}.`);
      } else if (paths.size < LIMITS.columns && !paths.get(path)) {
        paths.set(path, value !== null);
      }
    }
  }

  for (const record of parseRecords(records)) walk(record, '');
  const names = [...paths].filter(([path, hasValue]) => hasValue || !parents.has(path)).map(([path]) => path);
  return { names, withDigits: names.filter((name) => withDigits.has(name)) };
}
