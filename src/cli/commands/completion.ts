import { readFileSync } from 'node:fs';
import { Argument, type Command } from 'commander';
import { bundledFile } from '../../storage/bundled.js';
import { newCommand } from '../command.js';
import { writeOut } from '../terminal.js';

/** Each has a script in shells/, which hands the words so far to `kagg __complete`. */
export const SHELLS = ['bash', 'zsh', 'fish'];

const OPENING = `Examples:
  source <(kagg completion bash)
  source <(kagg completion zsh)
  kagg completion fish | source

Prints a script that completes commands, options, aggregates, and the column
names of a file that is already on the line.`;

export function completionCommand(): Command {
  return newCommand('kagg completion', 'bash|zsh|fish', OPENING)
    .addArgument(new Argument('<shell>').choices(SHELLS))
    .action((shell: string) => writeOut(readFileSync(bundledFile(`completion.${shell}`))));
}
