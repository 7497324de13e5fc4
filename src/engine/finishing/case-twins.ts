// Finds keys that differ only in letter case, for the notice that names --ignore-case.
import { KeyTable } from '../../kernel/key-table.js';
import { withScratch } from '../../kernel/scratch.js';
import { ByteSet, readTexts, writeTexts } from '../../kernel/spans.js';
import { Texts } from '../../kernel/texts.js';
import { range } from '../../values/arrays.js';
import { WireReader, WireWriter } from '../../values/wire.js';
import type { GroupTable } from '../tables/group-table.js';

/** A larger result is not searched. */
export const MAX_SEARCHED_KEYS = 100_000;

const MAY_FOLD = new ByteSet(/[A-Z\x80-\xfe]/);

export interface KeyList {
  bytes: Uint8Array;
  mayFold: boolean;
}

export function listKeys(table: GroupTable): KeyList {
  return withScratch(() => {
    const keys = Texts.ofSpans(table.keys.canonical(range(0, table.size)));
    const out = new WireWriter();
    writeTexts(out, keys);
    return { bytes: out.finish(), mayFold: MAY_FOLD.find(keys).length > 0 };
  });
}

/** Two of these distinct keys that are one without case, if there are any. */
export function findCaseTwins(lists: readonly KeyList[]): [string, string] | undefined {
  if (!lists.some(({ mayFold }) => mayFold)) return undefined;
  const folded = new KeyTable('ignore-case');
  const twins = withScratch((): [string, string] | undefined => {
    const seen: Texts[] = [];
    for (const { bytes } of lists) {
      const keys = readTexts(new WireReader(bytes));
      const known = folded.size;
      const { ids } = folded.intern(keys.spans());
      const row = ids.findIndex((id, index) => id !== known + index);
      seen.push(keys);
      if (row >= 0) return [shown(seen, ids[row]), shown([keys], row)];
    }
    return undefined;
  });
  folded.free();
  return twins;
}

/** A field break decodes as the replacement character. */
function shown(lists: Texts[], index: number): string {
  const list = lists.find(({ length }) => (index -= length) < 0)!;
  return list.at(index + list.length).replaceAll('\ufffd', ', ');
}
