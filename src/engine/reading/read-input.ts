import { mergeFindings, type Findings } from '../../input/findings.js';
import type { Input } from '../../input/layout.js';
import type { OpenInput } from '../../input/sources/open.js';
import { StreamWindow } from '../../input/sources/stream-window.js';
import { dataError, KaggError } from '../../values/errors.js';
import type { Cluster } from '../threads/cluster.js';
import type { Delivery, ReadOutcome, ReadTask } from './partition-reader.js';
import type { Cuts } from './partitions.js';
import { Relay, type Baton } from './relay.js';
import { Sequencer } from './sequencer.js';

export interface Reading {
  input: Input;
  open: OpenInput;
  cuts: Cuts;
  first: Baton;
  base: number;
  /** Whether the workers take part, and whether the main thread waits until they can. */
  usesWorkers: boolean;
  awaitsWorkers?: boolean;
  handle: (delivery: Delivery) => Promise<void>;
  /** Hears how many of the input's stored bytes have been read. */
  onProgress?: (bytes: number) => void;
}

const PROGRESS_MS = 100;
const LEAST_AHEAD_BYTES = 4 * 2 ** 20;

/** Reads one input on all threads. It gives back the last baton, and an offset beyond every row's. */
export async function readInput(
  cluster: Cluster,
  reading: Reading,
): Promise<{ findings: Findings; last: Baton; span: number }> {
  const { input, open, cuts, base } = reading;
  const { content } = open;
  const workers = reading.usesWorkers ? cluster.workers() : [];
  if (reading.awaitsWorkers) await Promise.all(workers);

  const relay = Relay.startingAt(reading.first);
  const sequencer = (cluster.sequencer = new Sequencer(reading.handle));
  const window = 'chunks' in content ? new StreamWindow() : undefined;
  const source = 'fd' in content ? { fd: content.fd, size: open.size! } : { window: window!.shared };
  const task: ReadTask = { input, source, cuts, base, relay: relay.shared };

  let streamError: unknown;
  const ahead = Math.max(LEAST_AHEAD_BYTES, (workers.length + 2) * cuts.size);
  if ('chunks' in content) window!.feed(content.chunks, ahead).catch((error: unknown) => (streamError = error));
  // Waiting on shared memory does not keep the event loop alive; this timer does.
  const timer = setInterval(
    () => reading.onProgress?.('fd' in content ? relay.progress : content.bytesRead()),
    PROGRESS_MS,
  );

  const remote = workers.map(async (worker) => (await worker).read(task));
  const local = cluster.local.read(task, workers.length > 0 ? window?.whenFed.bind(window) : undefined);
  try {
    const outcomes = await Promise.all([...remote, local]);
    refuseEarliest(outcomes, () => streamError);
    const findings = mergeFindings(outcomes.map((outcome) => outcome.findings));
    return { findings, last: relay.last, span: (findings.lastRow?.position ?? base) - base + 1 };
  } finally {
    relay.abandon();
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
