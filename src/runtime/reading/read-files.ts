import { KaggError } from '../../base/errors.js';
import { Relay } from '../../formats/text/relay.js';
import { Claims } from './claims.js';
import type { FilesTask } from './file-reader.js';
import { JOINED_BYTES } from './joined-files.js';
import type { Pace } from './pace.js';
import { PROGRESS_MS } from './read-input.js';
import type { Session } from './session.js';

/** All the files of a run are open at once. */
const LONGEST_RUN = 32;
/** With so many runs, threads finish at nearly the same time. */
const FEWEST_RUNS = 16;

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
  const files = inputs.paths.slice(start, end).map((path, index) => ({ path, size: inputs.sizes[start + index]! }));
  const runs = runsOf(files, binding.mayJoin ? Math.min(Math.ceil(files.length / FEWEST_RUNS), LONGEST_RUN) : 1);
  const task: FilesTask = {
    files,
    runs,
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
  const timer = setInterval(() => onProgress(runs[claims.count] ?? files.length), PROGRESS_MS);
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

/** A run of several files takes no more bytes than can be joined. */
function runsOf(files: FilesTask['files'], longest: number): number[] {
  const starts: number[] = [];
  let bytes = Infinity;
  files.forEach(({ size }, index) => {
    if (bytes + size > JOINED_BYTES || index - starts[starts.length - 1] === longest) {
      starts.push(index);
      bytes = 0;
    }
    bytes += size;
  });
  return [...starts, files.length];
}
