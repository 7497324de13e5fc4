import type { Listener } from '../runtime/request.js';
import { visible } from '../base/text.js';
import type { Options } from './options.js';
import { Progress } from './progress.js';
import { isTerminal } from '../storage/descriptors.js';
import { writeError } from './terminal.js';

export const progress = new Progress();

/** Puts what the engine says on standard error, a line each, and starts to watch its progress. */
export function listenerFor({ quiet, explain }: Options, files: readonly string[]): Listener {
  const say = (line: string): void => {
    progress.clear();
    writeError(`${visible(line)}\n`);
  };
  const said = new Set<string>();
  const notify = (notice: string): void => {
    if (!quiet && !said.has(notice)) say(`kagg: ${notice}`);
    said.add(notice);
  };
  const isBeingTyped = files.includes('-') && isTerminal(0);
  if (!quiet && isTerminal(2) && !isBeingTyped) progress.start();
  return { notify, explain: explain ? say : undefined, progress: (done, total) => progress.update(done, total) };
}
