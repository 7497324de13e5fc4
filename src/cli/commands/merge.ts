import type { Command } from 'commander';
import { refuseOverwrite } from '../../storage/overwrites.js';
import { versionOf } from '../../storage/publish.js';
import { expandInputs } from '../../storage/sources/expand.js';
import { newCommand } from '../command.js';
import { conclude } from '../conclude.js';
import { listenerFor } from '../listener.js';
import { addOptions, type Options } from '../options.js';

const OPENING = `Examples:
  kagg merge january.state february.state
  kagg merge all.state today.state --save-state all.state

Prints what the states' query over all their inputs, in this order, would print.`;

export function mergeCommand(): Command {
  const command = newCommand('kagg merge', '[options] STATE...', OPENING);
  return addOptions(
    command,
    ['--aggregator', 'Result', 'Output', 'Engine'],
    ['--partitions', '--state', '--spark', '--spark-conf'],
  )
    .arguments('<states...>')
    .action(async (states: string[], options: Options) => {
      const paths = await expandInputs(states);
      const modules = options.aggregator === undefined ? [] : [options.aggregator];
      refuseOverwrite({ '--output': options.output }, [...paths, ...modules]);
      refuseOverwrite({ '--save-state': options.saveState }, modules);
      const { mergeFiles } = await import('../../runtime/saved/merge-states.js');
      const listener = listenerFor(options, states);
      const replaces = options.saveState === undefined ? undefined : versionOf(options.saveState);
      await conclude(options, listener, () => mergeFiles(paths, options, listener), replaces);
    });
}
