import type { Rank } from '../../operators/order.js';
import { boundsOf, type Sample } from '../../operators/pages.js';
import { counted, quoted, sized } from '../../base/wording.js';
import { findCaseTwins, MAX_SEARCHED_KEYS, type KeyList } from './case-twins.js';
import type { ThreadPool } from '../threads/thread-pool.js';
import type { Combined } from '../combined.js';
import { Finisher, type Finishing } from './finisher.js';
import { allowancesOf } from '../job.js';
import type { Part } from '../tables/parts.js';
import type { Stored } from '../tables/spill-store.js';

/** A sample of the result is taken from so many parts, or until it has so many rows. */
const SAMPLE = { parts: 4, rows: 500 };

export const GUARD_NOTICE = "text that a spreadsheet would run got a leading '; --raw turns that off";

/**
 * Finishes every group and yields the printed rows in order, in chunks that last until the next is asked for.
 * Whatever can fail does so before the first.
 */
export async function* printGroups(
  combined: Combined,
  parts: Part[] | undefined,
  finishing: Finishing,
): AsyncGenerator<Uint8Array> {
  const { pool, listener } = combined;
  const bounds = parts ? chooseBounds(pool, parts, finishing) : [];
  const slices = Array.from({ length: bounds.length + 1 }, () => ({ pages: [] as Stored[], rowCount: 0 }));
  const seen = { keyCount: 0, unmatchedCount: 0, hasGuarded: false, keyLists: [] as KeyList[] };
  const searchesKeys = (): boolean => !pool.job.plan.ignoresCase && seen.keyCount <= MAX_SEARCHED_KEYS;

  // Each part's pieces are let go as it is handed out.
  const finished = pool.map(parts?.length ?? 1, (executor, index) =>
    executor.finishPart({ pieces: parts?.[index].splice(0), finishing, bounds, listsKeys: searchesKeys() }),
  );
  for await (const part of finished) {
    for (const { slice, bytes, rowCount } of part.pages) {
      slices[slice].pages.push(bytes);
      slices[slice].rowCount += rowCount;
    }
    seen.keyCount += part.keyCount;
    seen.unmatchedCount += part.unmatchedCount;
    seen.hasGuarded ||= part.hasGuarded;
    seen.keyLists.push(...part.keyLists);
  }

  const twins = searchesKeys() ? findCaseTwins(seen.keyLists) : undefined;
  if (twins)
    listener.notify(`keys such as ${twins.map(quoted).join(' and ')} differ only in case; --ignore-case joins them`);
  if (seen.unmatchedCount > 0) {
    const keys = counted(seen.unmatchedCount, 'key has', 'keys have');
    listener.notify(`${keys} no row that matches --where; --drop-empty leaves such keys out`);
  }
  if (seen.hasGuarded) listener.notify(GUARD_NOTICE);
  await explainSpill(combined);

  let wanted = finishing.selection.limit ?? Infinity;
  const limits = slices.map(({ rowCount }) => Math.min(rowCount, (wanted -= rowCount) + rowCount));
  const needed = limits.findLastIndex((limit) => limit > 0) + 1;
  // Fresh memory costs more than the rest of assembling, so each chunk's is used again.
  const spares: Uint8Array[] = [];
  const chunks = pool.map(needed, (executor, index) =>
    executor.assemble(slices[index].pages.splice(0), limits[index], spares.pop()),
  );
  for await (const chunk of chunks) {
    yield chunk;
    spares.push(chunk);
  }
}

export async function explainSpill({ pool, listener }: Combined): Promise<void> {
  if (!listener.explain) return;
  const spilledBytes = (await pool.each((executor) => executor.spilledBytes())).reduce((sum, bytes) => sum + bytes);
  if (spilledBytes > 0)
    listener.explain(`spill: ${sized(spilledBytes)} went to disk, to stay within --memory ${sized(pool.job.memory)}`);
}

/** Parts are split by hash, so the first few are a fair sample of all. */
function chooseBounds(pool: ThreadPool, parts: Part[], finishing: Finishing): Rank[] {
  const sizeOf = (part: Part): number => part.reduce((sum, piece) => sum + piece.length, 0);
  const totalBytes = parts.reduce((sum, part) => sum + sizeOf(part), 0);
  const { slice } = allowancesOf(pool.job);
  if (totalBytes <= 4 * slice) return [];

  const finisher = new Finisher(finishing);
  let sample: Sample = [];
  let sampledBytes = 0;
  for (const part of parts.slice(0, SAMPLE.parts)) {
    if (sample.length >= SAMPLE.rows) break;
    for (const table of pool.local.tablesOf(part)) {
      const rows = finisher.finish(table);
      sample = sample.concat(rows.sample());
      rows.free();
    }
    sampledBytes += sizeOf(part);
  }
  return boundsOf(sample, (slice * sampledBytes) / totalBytes);
}
