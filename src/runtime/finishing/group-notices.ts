// What is counted while groups are finished, and the notices that come of it.
import { counted, quoted } from '../../base/wording.js';
import type { GroupTable } from '../tables/group-table.js';
import { findCaseTwins, listKeys, MAX_SEARCHED_KEYS, type KeyList } from './case-twins.js';

export interface GroupCounts {
  keys: number;
  /** The keys that no row matching `--where` has. */
  unmatched: number;
  keyLists: KeyList[];
}

export function noGroups(): GroupCounts {
  return { keys: 0, unmatched: 0, keyLists: [] };
}

export function countGroups(counts: GroupCounts, table: GroupTable, ids: Int32Array, listsKeys = false): void {
  const matches = table.layout.matches?.({ ids, states: table.states }).units ?? [];
  for (const count of matches) if (count === 0) counts.unmatched++;
  counts.keys += ids.length;
  if (listsKeys && table.size <= MAX_SEARCHED_KEYS) counts.keyLists.push(listKeys(table, ids));
}

export function addCounts(all: GroupCounts, { keys, unmatched, keyLists }: GroupCounts): void {
  all.keys += keys;
  all.unmatched += unmatched;
  all.keyLists.push(...keyLists);
}

export function groupNotices({ keys, unmatched, keyLists }: GroupCounts): string[] {
  const notices: string[] = [];
  const twins = keys <= MAX_SEARCHED_KEYS ? findCaseTwins(keyLists) : undefined;
  if (twins)
    notices.push(`keys such as ${twins.map(quoted).join(' and ')} differ only in case; --ignore-case joins them`);
  if (unmatched > 0) {
    const some = counted(unmatched, 'key has', 'keys have');
    notices.push(`${some} no row that matches --where; --drop-empty leaves such keys out`);
  }
  return notices;
}
