import { cleanUpAll, watchLeftovers } from './leftovers.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** For a process of kagg's own: a signal removes what the run has made, and then ends it as it would have. */
export function cleanUpOnSignals(): void {
  function onSignal(signal: NodeJS.Signals): void {
    cleanUpAll();
    process.kill(process.pid, signal);
  }
  watchLeftovers((hasLeftovers) => {
    for (const signal of SIGNALS) process[hasLeftovers ? 'on' : 'off'](signal, onSignal);
  });
}
