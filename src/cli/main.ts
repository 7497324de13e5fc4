// The entry point of the command.
import { CommanderError } from 'commander';
import { cleanUpOnSignals } from '../files/signals.js';
import { problemOf, type Problem } from '../values/errors.js';
import { dispatch } from './dispatch.js';
import { progress } from './listener.js';
import { report } from './report.js';
import { ClosedPipe } from './terminal.js';

function commanderProblem({ message }: CommanderError): Problem {
  const [reason, guess] = message.replace(/^error: /, '').split('\n');
  const hint = guess ? guess.replace(/^\(D(.*)\)$/, 'd$1') : 'kagg --help lists the options';
  return { kind: 'usage', reason, hint };
}

async function fail(error: unknown): Promise<never> {
  progress.clear();
  if (error instanceof ClosedPipe || (error instanceof CommanderError && error.exitCode === 0)) process.exit(0);
  const problem = error instanceof CommanderError ? commanderProblem(error) : problemOf(error);
  await report(problem);
  process.exit(problem.kind === 'usage' ? 2 : 1);
}

cleanUpOnSignals();
// A custom aggregate's module can throw from a timer of its own.
process.on('uncaughtException', (error) => void fail(error));
dispatch(process.argv.slice(2)).then(() => {
  progress.clear();
  process.exit();
}, fail);
