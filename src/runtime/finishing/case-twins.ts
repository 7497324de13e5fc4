// Finds keys that differ only in letter case, for the notice that names --ignore-case.
import { withScratch } from '../../kernel/scratch.js';
import { ByteSet, delimit } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import { canonical } from '../../base/text.js';
import type { GroupTable } from '../tables/group-table.js';

/** A larger result is not searched. */
export const MAX_SEARCHED_KEYS = 100_000;

const HAS_END = new ByteSet(/\0/);
const MAY_FOLD = new ByteSet(/[A-Z\x80-\xfe]/);

/** Keys are folded as one text, which is many times quicker than one by one. This ends each. */
const END = '\0';

export interface KeyList {
  text: string;
  mayFold: boolean;
}

export function listKeys(table: GroupTable, ids: Int32Array): KeyList {
  return withScratch(() => {
    const keys = Texts.ofSpans(table.keys.canonical(ids));
    const withoutEnds = keys.patched(HAS_END.find(keys), (row) => keys.at(row).replaceAll(END, '\\0'));
    return {
      text: delimit([withoutEnds], 0, END.charCodeAt(0)).bytes.toString(),
      mayFold: MAY_FOLD.find(keys).length > 0,
    };
  });
}

/** Two of these keys that are one without case, if there are any. It is the same two however the keys are listed. */
export function findCaseTwins(lists: readonly KeyList[]): string[] | undefined {
  if (!lists.some(({ mayFold }) => mayFold)) return undefined;
  const text = lists.map((list) => list.text).join('');
  const folded = canonical(text, true).split(END).slice(0, -1);
  if (new Set(folded).size === folded.length) return undefined;

  const twin = folded.toSorted().find((key, index, all) => key === all[index + 1]);
  const keys = text.split(END).filter((_, index) => folded[index] === twin);
  // A field break has been decoded as the replacement character.
  return keys
    .sort()
    .slice(0, 2)
    .map((key) => key.replaceAll('\ufffd', ', '));
}
