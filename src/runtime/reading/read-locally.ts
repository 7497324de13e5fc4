import { counted } from '../../base/wording.js';
import { formatOf } from '../../formats/registry.js';
import { threadsOf } from '../combined.js';
import { combinerLines } from '../explain.js';
import type { Delivery } from './partition-reader.js';
import { grainOf } from './grain.js';
import { readInput } from './read-input.js';
import type { Session } from './session.js';

/** A worker takes about as long to start as the main thread takes to read this much. */
const BYTES_PER_WORKER = 16 * 2 ** 20;

/** Reads all of a session's inputs on this machine's threads, one input after another. */
export async function readLocally(session: Session): Promise<void> {
  const { pool, request, listener, sizes } = session;
  const mostWorkers = threadsOf(request) - 1;
  const knownBytes = sizes.reduce((sum: number, size) => sum + (size ?? 0), 0);
  const totalBytes = sizes.includes(undefined) ? undefined : knownBytes;
  // Whoever sets both means the partitions to go to those threads, however small they are.
  const isForced = request.threads !== undefined && request.partitions !== undefined;
  await pool.hire(
    Math.min(mostWorkers, isForced ? request.partitions! - 1 : Math.floor(knownBytes / BYTES_PER_WORKER)),
  );

  let partitionCount = 0;
  let doneBytes = 0;
  function handle({ rejects, piece, explanation }: Delivery): void {
    if (rejects.length > 0) session.rejects!.write(rejects);
    if (explanation) partitionCount++;
    for (const line of explanation ?? []) listener.explain!(line);
    if (piece) pool.local.store.absorb(piece);
  }

  for await (const { index, head, input } of session.inputs()) {
    const { input: open, layout, body } = head;
    if (open.size === undefined) await pool.hire(mostWorkers);
    const splits = formatOf(layout).split(body, grainOf(pool.job.isSeparate, request.partitions));
    const { findings } = await readInput(pool, {
      input,
      open,
      splits,
      first: { offset: body.start, line: layout.line ?? 0 },
      base: session.span,
      usesWorkers: splits.count !== 1,
      awaitsWorkers: isForced,
      handle,
      onProgress: (bytes) => listener.progress?.(doneBytes + bytes, totalBytes),
    });
    session.review(findings, head);
    doneBytes += sizes[index] ?? ('bytesRead' in open.content ? open.content.bytesRead() : 0);
    listener.progress?.(doneBytes, totalBytes);
  }

  if (!listener.explain) return;
  const { table, parts } = pool.local.store;
  const outcome = parts.length > 0 ? 'into parts by key hash' : `into ${counted(table.size, 'key')}`;
  listener.explain(`merge: ${counted(partitionCount, 'partition')}, from left to right, ${outcome}`);
  if (parts.length === 0) combinerLines(table).forEach(listener.explain);
}
