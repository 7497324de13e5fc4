// The entry point of the command.
import type { Worker } from 'node:worker_threads';
import { CommanderError } from 'commander';
import { takeOverOptimiser } from '../runtime/threads/optimiser.js';
import { WorkerThread } from '../runtime/threads/worker-thread.js';
import { cleanUpOnSignals } from '../storage/signals.js';
import { dataError, problemOf } from '../base/errors.js';
import { dispatch } from './dispatch.js';
import { progress } from './listener.js';
import { report } from './report.js';
import { commanderProblem } from './slips.js';
import { ClosedPipe } from './terminal.js';

async function fail(error: unknown): Promise<never> {
  progress.stop();
  if (error instanceof ClosedPipe || (error instanceof CommanderError && error.exitCode === 0)) process.exit(0);
  const problem = error instanceof CommanderError ? commanderProblem(error) : problemOf(error);
  await report(problem);
  process.exit(problem.kind === 'usage' ? 2 : 1);
}

/** `worker` is one that was given a head start. */
export function main(worker?: Worker): void {
  if (worker) WorkerThread.reserve(worker);
  cleanUpOnSignals();
  takeOverOptimiser();
  // A custom aggregate's module can throw from a timer of its own.
  process.on('uncaughtException', (error) => void fail(error));
  // A run ends by calling `exit`. Left to itself, Node would end one that waits in vain with no word, and with status 0.
  process.once(
    'beforeExit',
    () => void fail(dataError({ reason: 'the run waits for a promise that can never settle' })),
  );
  dispatch(process.argv.slice(2)).then(() => {
    progress.stop();
    process.exit();
  }, fail);
}
