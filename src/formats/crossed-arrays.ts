// XML that is converted to JSON has an object for one child and an array for several. A path reads nothing in the arrays.
import { usageError } from '../base/errors.js';
import { once } from '../base/once.js';
import { quoted } from '../base/wording.js';
import { spelled } from '../columns/schema.js';
import type { Head } from './contract.js';

/** Refuses a path that has values through an array, unless the query reads that too. The scanner finds later ones. */
export function refuseCrossedArrays(heads: readonly Head[], names: readonly string[]): void {
  const records = heads.filter(({ isOpen }) => isOpen);
  const isRead = (list: string): boolean => names.some((name) => name === list || name.startsWith(`${list}[`));
  const isInHeads = (name: string): boolean => records.some((head) => head.has(name));
  const arrays = once(() => new Set(records.flatMap(likelyArraysIn)));
  for (const path of names) {
    for (const { list, last, rest } of cutsOf(path)) {
      if (!arrays().has(last) || isRead(list)) continue;
      if (!isInHeads(`${list}[0].${rest}`)) continue;
      const inElements = spelled(`${list}[].${rest}`);
      if (!isInHeads(path))
        throw usageError(
          `unknown column ${quoted(path)}`,
          `${spelled(list)} is an array, and ${inElements} reads its elements`,
        );
      const hint = `coalesce(${spelled(path)}, ${inElements}) reads the objects and the elements`;
      throw usageError(`${spelled(list)} is an object in some records and an array in others`, hint);
    }
  }
}

/** A path cut at each of its dots. `last` is the name before the cut. */
function cutsOf(path: string): { list: string; last: string; rest: string }[] {
  const steps = path.split('.');
  return steps.slice(0, -1).map((last, at) => ({
    list: steps.slice(0, at + 1).join('.'),
    last,
    rest: steps.slice(at + 1).join('.'),
  }));
}

/** The names that stand before an array of objects, at any depth. Looking for them spares most heads a scan. */
function likelyArraysIn({ input: { head } }: Head): string[] {
  const text = head.includes('[') ? head.toString() : '';
  return Array.from(text.matchAll(/\[(?<="([^"]{1,100})"\s{0,9}:\s{0,99}\[)\s*\{/g), ([, name]) => name);
}
