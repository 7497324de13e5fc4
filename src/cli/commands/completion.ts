import { Argument, type Command } from 'commander';
import { newCommand } from '../command.js';
import { SCRIPTS } from '../completion-scripts.js';
import { writeOut } from '../terminal.js';

const OPENING = `Examples:
  source <(kagg completion bash)
  source <(kagg completion zsh)
  kagg completion fish | source

Prints a script that completes commands, options, aggregates, and the column
names of a file that is already on the line.`;

export function completionCommand(): Command {
  return newCommand('kagg completion', 'bash|zsh|fish', OPENING)
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .action((shell: string) => writeOut(SCRIPTS[shell]));
}
