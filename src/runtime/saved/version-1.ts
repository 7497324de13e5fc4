// States of kagg 0.1. Their queries keep the meaning that they had, which the binder's `isVersion1` gives them.
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import type { Registry } from '../../aggregates/registry.js';
import { dataError, unlessRefused, type Fault } from '../../base/errors.js';
import { quoted } from '../../base/wording.js';
import { columnKey } from '../../columns/schema.js';
import { essenceOf, meaningOf } from '../../query/essence.js';
import { columnsOf } from '../../query/expr.js';
import type { Query } from '../../query/query.js';
import type { Provenance } from '../combined.js';
import { StateLayout } from '../tables/state-layout.js';
import { newRun } from './lineage.js';
import { planOf, type RecordedQuery } from './recorded-query.js';
import type { SavedState, StateHeader } from './saved-state.js';
import type { StateReader } from './state-file.js';
import { heldStatesOf } from './state-uses.js';

export interface Version1Header extends Provenance {
  /** The family of each combiner, in the order in which the query first needs them. */
  states: string[];
}

const HAS_VALUE = 'value is not missing';

const keepingKeys = (query: Query): Query => ({ ...query, keepEmpty: true, dropEmpty: undefined });
const withValues = (query: Query): Query => ({ ...query, where: [query.where ?? [], HAS_VALUE].flat() });

/** The flags under which a query means today what it meant then. */
const BRIDGES: [flags: string, change: (query: Query) => Query][] = [
  ['--keep-empty', keepingKeys],
  [`--where '${HAS_VALUE}'`, withValues],
  [`--where '${HAS_VALUE}' --keep-empty`, (query) => withValues(keepingKeys(query))],
];

export function upgraded(saved: Version1Header, reader: StateReader, registry: Registry): StateHeader {
  // top and bottom left out the rows that had no value.
  const query = { ...saved.query, ...(saved.query.top && withValues(saved.query)), isVersion1: true };
  const states = heldStatesOf(new StateLayout(planOf({ ...saved, query }, registry), registry));
  if (states.map(({ family }) => family).join() !== saved.states.join())
    throw dataError({ reason: `${reader.path}: its states are not those of its query` });
  return { ...saved, query, states, lineage: { runs: [runOf(reader)], files: [], hasUnknownFiles: saved.rows > 0 } };
}

/** Its run has no name, and two runs over equal rows wrote equal bytes, so the file itself stands for the run. */
function runOf({ path, stats, header }: StateReader): string {
  if (!stats.isFile()) return newRun();
  return createHash('sha256')
    .update(header)
    .update(`${basename(path)} ${stats.size} ${stats.mtimeMs}`)
    .digest('base64url');
}

/** Why a state of version 1 and a newer one differ, if it is for the version. */
export function versionFault(older: RecordedQuery, newer: RecordedQuery, registry: Registry): Fault | undefined {
  const meaningUnder = (query: Query, { schema }: RecordedQuery): string | undefined =>
    unlessRefused(() => meaningOf(planOf({ query, schema }, registry)));
  const meant = meaningUnder(older.query, older);
  if (meant === undefined) return undefined;
  const reason = 'one is from kagg 0.1, in which the query meant something else';
  const [flags] = BRIDGES.find(([, change]) => meaningUnder(change(newer.query), newer) === meant) ?? [];
  if (flags) return { reason, hint: `make the newer one with ${flags}` };
  const asThen = { ...newer.query, ...(newer.query.top && withValues(newer.query)), isVersion1: true };
  if (meaningUnder(asThen, newer) !== meant) return undefined;
  return {
    reason,
    hint: "x = 'true' has the old meaning of x = true; for other changes, make the older one again from its inputs",
  };
}

/** The state under whose query all go on together: a newer one, if its query is the leading one's but for its flags. */
export function latestOf(leading: SavedState, states: readonly SavedState[]): SavedState {
  const wordsOf = ({ query: { aggregates, key, value } }: SavedState): string =>
    JSON.stringify([aggregates, key, value]);
  const newer = states.find((state) => !state.query.isVersion1 && wordsOf(state) === wordsOf(leading));
  return leading.query.isVersion1 && newer ? newer : leading;
}

/** Refuses a newer state that holds values otherwise than one of version 1 beside it. */
export function refuseUnlikeValues(states: readonly SavedState[], registry: Registry): void {
  const older = states.find(({ query }) => query.isVersion1);
  if (!older) return;
  for (const differenceOf of [unlikeSpelling, unlikeCustomValue]) {
    for (const newer of states.filter(({ query }) => !query.isVersion1)) {
      const difference = differenceOf(newer, registry);
      if (!difference) continue;
      throw dataError({
        reason: `${newer.path} does not agree with ${older.path}: kagg 0.1 ${difference}`,
        hint: `make ${older.path} again from its inputs`,
      });
    }
  }
}

/** Version 1 kept a cell with a decimal comma as it was written, so it would not equal the same number in a newer state. */
function unlikeSpelling(newer: SavedState, registry: Registry): string | undefined {
  const { calls, top } = planOf(newer, registry);
  const respelt = [...calls.flatMap(({ args }) => args), ...(top?.cells ?? [])]
    .flatMap((expr) => (expr.op === 'call' && expr.name === 'to plain digits' ? columnsOf(expr) : []))
    .map(({ column }) => columnKey(column));
  const found = newer.conventions?.find(({ column, way }) => way === 'comma' && respelt.includes(columnKey(column)));
  return found && `kept the decimal commas of ${quoted(found.column.name)}`;
}

/** Version 1 gave a custom aggregate the JSON of a boolean, an array or an object, where a newer state gave the value. */
function unlikeCustomValue(newer: SavedState, registry: Registry): string | undefined {
  const customs = planOf(newer, registry).calls.filter((call) => registry.get(call.aggregate)?.returns === 'custom');
  const found = customs
    .flatMap(({ args }) => args.map(essenceOf))
    .filter((arg) => arg.op === 'column')
    .find(({ column }) => newer.schema.json?.includes(columnKey(column)));
  return found && `gave a custom aggregate ${quoted(found.column.name)} as text`;
}
