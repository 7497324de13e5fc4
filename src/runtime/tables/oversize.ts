import { dataError } from '../../base/errors.js';
import { sized } from '../../base/wording.js';
import type { GroupTable } from './group-table.js';

/** What one key may take under any budget. */
const MAX_KEY_BYTES = 4 * 2 ** 30;

/** Refuses a table that cannot be split, as soon as finishing it would take more than the budget. */
export function refuseOversize(table: GroupTable, memory: number): void {
  const { slots } = table.layout;
  const sizes = table.states.map(({ bytes }, slot) => bytes * (slots[slot].need.swelling ?? 1));
  const needed = sizes.reduce((sum, size) => sum + size, table.keys.bytes);
  if (needed <= Math.min(memory, MAX_KEY_BYTES)) return;

  const largest = sizes.reduce((best, size, slot) => (size > sizes[best] ? slot : best), 0);
  const approximation = slots.at(largest)?.need.approximation;
  const isBudget = memory < MAX_KEY_BYTES;
  const what = table.size === 1 ? `the state of ${table.keyText(0)} needs` : "one partition's custom states need";
  const limit = isBudget
    ? `${sized(memory)}, the limit under --memory`
    : `${sized(MAX_KEY_BYTES)}, the most it may take`;
  const hints = [
    isBudget ? 'raise --memory' : 'group by more keys',
    approximation && `${approximation} needs little memory`,
  ];
  throw dataError({ reason: `${what} more than ${limit}`, hint: hints.filter(Boolean).join('; ') });
}
