import { totalmem } from 'node:os';
import { resolve } from 'node:path';
import type { Registry } from '../aggregates/registry.js';
import type { Convention } from '../formats/conventions.js';
import { sized } from '../base/wording.js';
import { strideOf } from '../operators/row/pipeline.js';
import type { OutputFile } from '../storage/output-file.js';
import { refuseTwoCurrencies, type Findings } from '../formats/findings.js';
import type { Plan } from '../query/plan.js';
import type { Query, Shaping } from '../query/query.js';
import { unknownName } from '../columns/schema.js';
import type { Lineage } from './saved/lineage.js';
import type { ThreadPool } from './threads/thread-pool.js';
import { usableCores } from './threads/cores.js';
import type { Job } from './job.js';
import type { SchemaRecord } from './saved/recorded-schema.js';
import type { Update } from './saved/update.js';
import type { EngineOptions, Listener } from './request.js';

/** What is known of the inputs behind some combiners. */
export interface Provenance {
  query: Query & Shaping;
  schema: SchemaRecord;
  isJson: boolean;
  rows: number;
  /** Every position is below this. */
  span: number;
  /** The members that the query reads and that no record has had, and the names to suggest in their place. */
  unseen: string[];
  suggestions: readonly string[];
  currencies: Findings['currencies'];
  /** States of version 1 have none. */
  conventions?: Convention[];
}

/** A run that has read all its input. Its combiners wait in the pool, to be finished or saved. */
export interface Combined {
  pool: ThreadPool;
  provenance: Provenance;
  listener: Listener;
  /** What has gone in, if the combiners may be saved. */
  lineage?: Lineage;
  /** It is committed with the result. */
  rejects?: OutputFile;
  /** A running state that is to be replaced once the result has been worked out, and before that prints. */
  update?: Update;
}

/** Refuses what only all the inputs together can show. */
export function reviewProvenance(provenance: Provenance): void {
  const { unseen, suggestions, rows } = provenance;
  if (rows > 0 && unseen.length > 0) throw unknownName('column', unseen[0], suggestions);
  refuseTwoCurrencies(provenance);
}

export async function explainSpill({ pool, listener }: Combined): Promise<void> {
  if (!listener.explain) return;
  const spilledBytes = (await pool.each((executor) => executor.spilledBytes())).reduce((sum, bytes) => sum + bytes);
  if (spilledBytes > 0)
    listener.explain(`spill: ${sized(spilledBytes)} went to disk, to stay within --memory ${sized(pool.job.memory)}`);
}

/** A thread needs about this much before it holds any state. */
const BYTES_PER_THREAD = 32 * 2 ** 20;

/** Threads share the memory budget, so a small one allows only a few. Any allows two. */
export function threadsOf(options: EngineOptions): number {
  const affordable = Math.max(Math.floor(memoryOf(options) / BYTES_PER_THREAD), 2);
  return Math.min(options.threads ?? usableCores(), affordable);
}

function memoryOf({ memory }: EngineOptions): number {
  return memory ?? Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2;
}

export function jobOf(plan: Plan, registry: Registry, options: EngineOptions, listener: Listener): Job {
  const { aggregator, partitions } = options;
  const hasCustom = plan.calls.some(({ aggregate }) => registry.get(aggregate)!.returns === 'custom');
  const explains = listener.explain !== undefined;
  return {
    plan,
    aggregator: aggregator === undefined ? undefined : resolve(aggregator),
    badRows: 'refuse',
    memory: memoryOf(options),
    threads: threadsOf(options),
    isSeparate: explains || partitions !== undefined || hasCustom,
    explains,
    stride: strideOf(plan),
  };
}
