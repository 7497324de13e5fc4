import { mergeFindings, type Findings } from '../../formats/findings.js';
import type { Input, Seam } from '../../formats/contract.js';
import { formatOf } from '../../formats/registry.js';
import type { Splits } from '../../formats/splits.js';
import type { OpenInput } from '../../storage/sources/open.js';
import { ownSource } from '../../storage/sources/own-source.js';
import { StreamWindow } from '../../storage/sources/stream-window.js';
import { dataError, KaggError } from '../../base/errors.js';
import type { AnyExecutor, ThreadPool } from '../threads/thread-pool.js';
import type { Delivery, ReadOutcome, ReadTask } from './partition-reader.js';
import { Claims } from './claims.js';
import { Sequencer } from './sequencer.js';

export interface InputRead {
  input: Input;
  open: OpenInput;
  splits: Splits;
  /** Where the first split's rows start, if its format has a chain. */
  first: Seam;
  base: number;
  /** Whether the workers take part, and whether the main thread lets them claim first. */
  usesWorkers: boolean;
  awaitsWorkers?: boolean;
  handle: (delivery: Delivery) => void;
  /** Hears how many of the input's stored bytes have been read. */
  onProgress?: (bytes: number) => void;
}

export const PROGRESS_MS = 100;
const LEAST_AHEAD_BYTES = 4 * 2 ** 20;

/** Reads one input in partitions. It gives back the seam after the last split. */
export async function readInput(pool: ThreadPool, read: InputRead): Promise<{ findings: Findings; last: Seam }> {
  const { input, open, splits, base } = read;
  const { content } = open;
  const claims = new Claims();
  const chain = formatOf(input.layout).chain?.(read.first);
  const sequencer = (pool.sequencer = new Sequencer(read.handle));
  const task: ReadTask = { input, splits, base, claims: claims.shared, chain: chain?.shared };
  const bytesRead = (): number =>
    'fd' in content ? Math.min(claims.count / splits.count!, 1) * open.size! : content.bytesRead();
  // Waiting on shared memory does not keep the event loop alive; this timer does.
  const timer = setInterval(() => read.onProgress?.(bytesRead()), PROGRESS_MS);
  const abandon = (): void => {
    claims.stop();
    chain?.abandon();
    sequencer.abandon();
  };

  try {
    const isAlone = !read.usesWorkers || pool.workerCount === 0;
    const outcomes = isAlone
      ? [await pool.local.readFrom(task, ownSource(open, pool.job.isWatched))]
      : await readTogether(pool, task, read, abandon);
    refuseEarliest(outcomes);
    const findings = mergeFindings(outcomes.map((outcome) => outcome.findings));
    return { findings, last: chain?.last ?? { offset: splits.end ?? Infinity, line: 0 } };
  } finally {
    abandon();
    clearInterval(timer);
  }
}

async function readTogether(
  pool: ThreadPool,
  task: ReadTask,
  read: InputRead,
  abandon: () => void,
): Promise<ReadOutcome[]> {
  const { content, size } = read.open;
  const lead = read.awaitsWorkers ? new Claims(task.claims) : undefined;
  if ('fd' in content)
    return pool.share((executor) => executor.read(task, { fd: content.fd, size: size! }), { lead, abandon });

  const window = new StreamWindow();
  let streamError: Error | undefined;
  const ahead = Math.max(LEAST_AHEAD_BYTES, (pool.workerCount + 2) * task.splits.size);
  window.feed(content.chunks, ahead).catch((error: Error) => (streamError = error));
  // The main thread feeds the others first.
  const work = (executor: AnyExecutor): Promise<ReadOutcome> =>
    executor === pool.local
      ? pool.local.readFrom(task, window, () => window.whenFed())
      : executor.read(task, { window: window.shared });
  const stop = (): void => {
    abandon();
    window.stop();
  };
  const outcomes = await pool.share(work, { lead, abandon: stop }).finally(stop);
  refuseEarliest(outcomes, streamError);
  return outcomes;
}

export function refuseEarliest(outcomes: ReadOutcome[], streamError?: Error): void {
  const failures = outcomes.flatMap(({ failure }) => failure ?? []).sort((a, b) => a.partition - b.partition);
  if (failures.length === 0) return;
  const problem = failures.find((failure) => failure.problem)?.problem;
  const isStreams = !failures[0].problem && streamError !== undefined;
  throw isStreams ? streamError : problem ? new KaggError(problem) : dataError({ reason: 'the input was cut off' });
}
