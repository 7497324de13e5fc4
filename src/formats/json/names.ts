import { LIMITS } from '../../base/limits.js';
import { leavesIn } from '../../columns/json/leaves.js';
import { Buckets } from '../../columns/rows/buckets.js';
import { gatherIntegers, rowsWithByte } from '../../columns/rows/selection.js';
import { CellType, type Texts } from '../../columns/texts/texts.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';

/** The paths of the values in some valid records, in order of appearance. An array is one value. */
export function valuePaths(records: readonly string[]): string[] {
  /** For each path, whether it has had a value other than null. */
  const paths = new Map<string, boolean>();
  const parents = new Set<string>();

  function walk(object: object, prefix: string): void {
    for (const [name, value] of Object.entries(object) as [string, unknown][]) {
      const path = prefix + name;
      if (typeof value === 'object' && value !== null && !Array.isArray(value)) {
        parents.add(path);
        walk(value, `${path}.`);
      } else if (paths.size < LIMITS.columns && !paths.get(path)) {
        paths.set(path, value !== null);
      }
    }
  }

  for (const record of records) walk(JSON.parse(record) as object, '');
  return [...paths].filter(([path, hasValue]) => hasValue || !parents.has(path)).map(([path]) => path);
}

/** The paths whose strings, taken together, pass a test. */
export function pathsPassing(records: Texts, test: (strings: Texts) => boolean): string[] {
  const { values, pathIds, paths } = leavesIn(records);
  const strings = rowsWithByte(values.types!, CellType.Text, range(0, values.length));
  const byPath = Buckets.ofIndexes(gatherIntegers(pathIds, strings), paths.length);
  const passes = (id: number): boolean => withScratch(() => test(values.take(gatherIntegers(strings, byPath.of(id)))));
  return [...new Set(Array.from(byPath.filled().filter(passes), (id) => paths[id]))];
}
