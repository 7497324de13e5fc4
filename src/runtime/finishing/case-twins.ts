// Finds keys that differ only in letter case, for the notice that names --ignore-case.
import { Matching } from '../../kernel/bindings.generated.js';
import { range } from '../../kernel/ranges.js';
import { withScratch } from '../../kernel/scratch.js';
import { KeyTable } from '../../columns/keys/key-table.js';
import { stacked } from '../../columns/rows/stacking.js';
import { ByteSet, textsFromBytes, textsToBytes } from '../../columns/texts/spans.js';
import { Texts } from '../../columns/texts/texts.js';
import type { GroupTable } from '../tables/group-table.js';

/** A larger result is not searched. */
export const MAX_SEARCHED_KEYS = 100_000;

const MAY_FOLD = new ByteSet(/[A-Z\x80-\xfe]/);

export interface KeyList {
  texts: Uint8Array;
  mayFold: boolean;
}

export function listKeys(table: GroupTable, ids: Int32Array): KeyList {
  return withScratch(() => {
    const keys = Texts.ofSpans(table.keys.canonical(ids));
    return { texts: textsToBytes(keys), mayFold: MAY_FOLD.find(keys).length > 0 };
  });
}

/** Two of these keys that are one without case, if there are any. It is the same two however the keys are listed. */
export function findCaseTwins(lists: readonly KeyList[]): string[] | undefined {
  if (!lists.some(({ mayFold }) => mayFold)) return undefined;
  const folded = new KeyTable(Matching.IgnoreCase);
  try {
    return withScratch(() => {
      const keys = stacked(lists.map(({ texts }) => textsFromBytes(texts)));
      const { ids, firstRows } = folded.intern(keys.spans());
      if (folded.size === keys.length) return undefined;

      const repeated = ids.filter((id, row) => firstRows[id] !== row);
      const forms = Texts.ofSpans(folded.keys(repeated)).strings();
      const least = repeated[forms.indexOf(forms.toSorted()[0])];
      const twins = keys.take(range(0, keys.length).filter((row) => ids[row] === least));
      // A field break is decoded as the replacement character.
      return twins
        .strings()
        .sort()
        .slice(0, 2)
        .map((key) => key.replaceAll('\ufffd', ', '));
    });
  } finally {
    folded.free();
  }
}
