import { KaggError } from '../../base/errors.js';
import { Relay } from '../../formats/text/relay.js';
import { Claims } from './claims.js';
import type { FilesTask } from './file-reader.js';
import type { Pace } from './pace.js';
import { PROGRESS_MS } from './read-input.js';
import type { Session } from './session.js';

/** Has all threads read some of a session's files, each a whole file at a time. They are then judged in order. */
export async function readFiles(
  session: Session,
  { start, end }: { start: number; end: number },
  pace: Pace,
  onProgress: (files: number) => void,
): Promise<void> {
  const { pool, inputs, binding } = session;
  const { notify, ...context } = inputs.context;
  const claims = new Claims();
  const relay = Relay.startingAt({ offset: session.span, line: 0 });
  const task: FilesTask = {
    files: inputs.paths.slice(start, end).map((path, index) => ({ path, size: inputs.sizes[start + index]! })),
    context,
    binding,
    pace,
    claims: claims.shared,
    relay: relay.shared,
  };

  const abandon = (): void => {
    claims.stop();
    relay.abandon();
  };
  const timer = setInterval(() => onProgress(Math.min(claims.count, end - start)), PROGRESS_MS);
  try {
    const lead = pace.awaitsWorkers ? claims : undefined;
    const outcomes = await pool.share((executor) => executor.readFiles(task), { lead, abandon });
    for (const { notices, traits, findings, problem } of outcomes.flat().sort((a, b) => a.index - b.index)) {
      notices.forEach(notify);
      if (traits) session.admit(traits);
      if (problem) throw new KaggError(problem);
      if (findings) session.add(findings);
    }
  } finally {
    clearInterval(timer);
  }
}
