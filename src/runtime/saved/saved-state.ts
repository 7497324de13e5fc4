import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Registry } from '../../aggregates/registry.js';
import { dataError, unlessRefused, usageError, withPath } from '../../base/errors.js';
import type { Provenance } from '../combined.js';
import { resolvedFrom, type Lineage } from './lineage.js';
import { StateReader } from './state-file.js';
import type { HeldState } from './state-uses.js';
import { upgraded, type Version1Header } from './version-1.js';

/** The first frame of a saved state. */
export interface StateHeader extends Provenance {
  /** The combiners in a piece. */
  states: HeldState[];
  lineage: Lineage;
  /** Whether `--state` wrote it. Its result options were then meant for one run. */
  isRunning?: boolean;
  /** The digest of the module whose custom aggregates it holds. */
  module?: string;
}

/** The custom aggregates of a command, and where they came from. */
export interface Aggregates {
  registry: Registry;
  aggregator?: string;
}

/** A saved state whose header has been read, in today's form whatever its version. */
export interface SavedState extends StateHeader {
  path: string;
  reader: StateReader;
}

export function savedStateOf(reader: StateReader, { registry, aggregator }: Aggregates): SavedState {
  const { path } = reader;
  const saved = JSON.parse(String(reader.header)) as StateHeader | Version1Header;
  // A state file never names code to load, so a custom aggregate has to be given again.
  const families = saved.states.map((state) => (typeof state === 'string' ? state : state.family));
  const unknown = customsIn(families).find((name) => !registry.has(name));
  if (unknown !== undefined)
    throw usageError(`${path} holds the custom aggregate "${unknown}"`, '--aggregator names its module');

  const header = reader.version === 1 ? upgraded(saved as Version1Header, reader, registry) : (saved as StateHeader);
  if (header.module !== undefined && header.module !== moduleDigest(aggregator!)) {
    throw dataError({
      reason: `${path} was made by another version of the module ${aggregator}`,
      hint: 'give --aggregator that version, or make the state again with this one',
    });
  }
  const { pivot = '', pivotKey = pivot } = header.query;
  return { ...header, query: { ...header.query, pivotKey }, lineage: resolvedFrom(path, header.lineage), path, reader };
}

/** What `--state` has gathered may be all that is left of its files. */
export function refuseReplacingRunningState(path: string): void {
  const reader = existsSync(path) && statSync(path).isFile() && unlessRefused(() => new StateReader(path));
  if (!reader) return;
  reader.close();
  const { lineage } = JSON.parse(String(reader.header)) as Partial<StateHeader>;
  if (!lineage?.files.some(({ digest }) => digest !== undefined)) return;
  throw usageError(
    `--save-state would replace the running state ${path}`,
    '--state adds to it; to start anew, remove it',
  );
}

export function customsIn(families: string[]): string[] {
  return families.flatMap((family) => /^custom (.*)/.exec(family)?.[1] ?? []);
}

export function moduleDigest(path: string): string {
  return createHash('sha256')
    .update(withPath(path, () => readFileSync(path)))
    .digest('base64url');
}
