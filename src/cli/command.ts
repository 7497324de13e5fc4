import { Command } from 'commander';
import { usageError } from '../base/errors.js';
import { SHORT_HELP } from './help.js';
import { isTerminal } from '../storage/descriptors.js';
import { terminalWidth, writeError, writeOut } from './terminal.js';

/** A command whose help opens with `opening`, and whose mistakes are thrown. */
export function newCommand(name: string, usage: string, opening: string): Command {
  return new Command(name)
    .usage(usage)
    .addHelpText('before', `${opening}\n`)
    .helpOption('-h, --help', 'show this help')
    .exitOverride()
    .configureOutput({
      writeOut,
      outputError: () => undefined,
      getOutHelpWidth: () => terminalWidth() ?? 80,
      getOutHasColors: () => false,
    });
}

/** Nobody means to type a data file, so a terminal is read only when asked for by `-`. */
export function refuseTerminalInput(files: readonly string[]): void {
  if (files.length > 0 || !isTerminal(0)) return;
  writeError(`${SHORT_HELP}\n`);
  throw usageError('there is no input', 'name a file, or pipe one in');
}
