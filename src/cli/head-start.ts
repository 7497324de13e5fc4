// Starts a worker before the command's bundle is loaded, which takes about as long as the worker's own start.
// The arguments have not been parsed yet, so this is a guess: a wrong one leaves a thread idle, or starts it later.
import { statSync } from 'node:fs';
import type { Worker } from 'node:worker_threads';
import { BYTES_PER_WORKER, usableCores } from '../runtime/threads/cores.js';
import { spawnWorker } from '../runtime/threads/spawn.js';

const MOST_WEIGHED = 100;
/** With one thread none is needed, and one that idles would keep Node from noticing a user's module that never loads. */
const NO_HEAD_START = /(^| )((-j|--threads)[ =]?1( |$)|--aggregator)/;

function sizeOf(argument: string): number {
  try {
    return statSync(argument, { throwIfNoEntry: false })?.size ?? 0;
  } catch {
    return 0;
  }
}

export function headStart(args: string[]): Worker | undefined {
  const bytes = args.slice(0, MOST_WEIGHED).reduce((sum, argument) => sum + sizeOf(argument), 0);
  if (bytes < BYTES_PER_WORKER || NO_HEAD_START.test(args.join(' ')) || usableCores() === 1) return undefined;
  try {
    return spawnWorker();
  } catch {
    // Hiring will find that out again, and do without.
    return undefined;
  }
}
