import { mergeFindings, type Findings } from '../../formats/findings.js';
import type { Input, Seam } from '../../formats/contract.js';
import { formatOf } from '../../formats/registry.js';
import type { Splits } from '../../formats/splits.js';
import type { OpenInput } from '../../storage/sources/open.js';
import { StreamWindow } from '../../storage/sources/stream-window.js';
import { dataError, KaggError } from '../../base/errors.js';
import type { ThreadPool } from '../threads/thread-pool.js';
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
  /** Whether the workers take part, and whether the main thread waits until they can. */
  usesWorkers: boolean;
  awaitsWorkers?: boolean;
  handle: (delivery: Delivery) => void;
  /** Hears how many of the input's stored bytes have been read. */
  onProgress?: (bytes: number) => void;
}

const PROGRESS_MS = 100;
const LEAST_AHEAD_BYTES = 4 * 2 ** 20;

/** Reads one input on all threads. It gives back the seam after the last split. */
export async function readInput(pool: ThreadPool, read: InputRead): Promise<{ findings: Findings; last: Seam }> {
  const { input, open, splits, base } = read;
  const { content } = open;
  const workers = read.usesWorkers ? pool.workers() : [];
  if (read.awaitsWorkers) await Promise.all(workers);

  const claims = new Claims();
  const chain = formatOf(input.layout).chain?.(read.first);
  const sequencer = (pool.sequencer = new Sequencer(read.handle));
  const window = 'chunks' in content ? new StreamWindow() : undefined;
  const source = 'fd' in content ? { fd: content.fd, size: open.size! } : { window: window!.shared };
  const task: ReadTask = { input, source, splits, base, claims: claims.shared, chain: chain?.shared };

  let streamError: unknown;
  const ahead = Math.max(LEAST_AHEAD_BYTES, (workers.length + 2) * splits.size);
  if ('chunks' in content) window!.feed(content.chunks, ahead).catch((error: unknown) => (streamError = error));
  // Waiting on shared memory does not keep the event loop alive; this timer does.
  const timer = setInterval(
    () =>
      read.onProgress?.('fd' in content ? Math.min(claims.count / splits.count!, 1) * open.size! : content.bytesRead()),
    PROGRESS_MS,
  );

  const remote = workers.map(async (worker) => (await worker).read(task));
  const local = pool.local.read(task, workers.length > 0 ? window?.whenFed.bind(window) : undefined);
  try {
    const outcomes = await Promise.all([...remote, local]);
    refuseEarliest(outcomes, () => streamError);
    const findings = mergeFindings(outcomes.map((outcome) => outcome.findings));
    return { findings, last: chain?.last ?? { offset: splits.end ?? Infinity, line: 0 } };
  } finally {
    claims.stop();
    chain?.abandon();
    window?.stop();
    sequencer.abandon();
    await Promise.allSettled([local]);
    clearInterval(timer);
  }
}

function refuseEarliest(outcomes: ReadOutcome[], streamError: () => unknown): void {
  const failures = outcomes.flatMap(({ failure }) => failure ?? []).sort((a, b) => a.partition - b.partition);
  if (failures.length === 0) return;
  const problem = failures.find((failure) => failure.problem)?.problem;
  const isStreams = !failures[0].problem && streamError() !== undefined;
  throw isStreams ? streamError() : problem ? new KaggError(problem) : dataError({ reason: 'the input was cut off' });
}
