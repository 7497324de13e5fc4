// XML that is converted to JSON has an object for one child and an array for several. A path reads nothing in the arrays.
import { usageError } from '../../base/errors.js';
import { spelled, type Schema } from '../../columns/schema.js';
import type { OpenInput } from '../../storage/sources/open.js';

/** Refuses a path that has values in the head both as it is and through an array, unless the query reads that array too. */
export function refuseCrossedArrays(schema: Schema, { name: file, head }: OpenInput, names: readonly string[]): void {
  const paths = names.filter((name) => name.includes('.'));
  const arrays = paths.length > 0 ? arraysOfObjectsIn(head) : new Set<string>();
  for (const path of arrays.size > 0 ? paths : []) {
    const steps = path.split('.');
    for (let depth = 1; depth < steps.length; depth++) {
      const [list, rest] = [steps.slice(0, depth).join('.'), steps.slice(depth).join('.')];
      if (!arrays.has(steps[depth - 1]) || names.some((name) => name === list || name.startsWith(`${list}[`))) continue;
      if (!schema.has(`${list}[0].${rest}`) || !schema.has(path)) continue;
      const hint = `coalesce(${spelled(path)}, ${spelled(`${list}[].${rest}`)}) reads the objects and the arrays' elements`;
      throw usageError(`in ${file}, ${spelled(list)} is an object in some records and an array in others`, hint);
    }
  }
}

/** The names of such members, at any depth. It spares most heads a scan. */
function arraysOfObjectsIn(head: Buffer): Set<string> {
  const text = head.includes('[') ? head.toString() : '';
  return new Set(Array.from(text.matchAll(/\[(?<="([^"]{1,100})" ?: ?\[)\s*\{/g), ([, name]) => name));
}
