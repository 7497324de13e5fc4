import type { Listener } from '../engine/request.js';
import { visible } from '../values/text.js';
import type { Options } from './options.js';
import { Progress } from './progress.js';
import { isTerminal, writeError } from './terminal.js';

export const progress = new Progress();

/** Puts what the engine says on standard error, a line each. */
export function listenerFor({ quiet, explain }: Options): Listener {
  const say = (line: string): void => {
    progress.clear();
    writeError(`${visible(line)}\n`);
  };
  return {
    notify: quiet ? () => undefined : (notice) => say(`kagg: ${notice}`),
    explain: explain ? say : undefined,
    progress: !quiet && isTerminal(2) ? (done, total) => progress.update(done, total) : undefined,
  };
}
