import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { combine, type Overrides } from '../../runtime/reading/combine.js';
import type { Query } from '../../query/query.js';
import { usageError } from '../../base/errors.js';
import { newCommand, refuseTerminalInput } from '../command.js';
import { conclude } from '../conclude.js';
import { COMMANDS, EXAMPLES, SUMMARY } from '../help.js';
import { listenerFor } from '../listener.js';
import { addOptions, type Options } from '../options.js';
import { refuseNested } from '../piped-command.js';
import { refuseSlips } from '../slips.js';

declare const KAGG_VERSION: string;

const GROUPS = ['Query', 'Input', 'Result', 'Output', 'Engine'];

export function aggregateCommand(): Command {
  const command = newCommand('kagg', 'AGGREGATES [options] [FILE...]', `${EXAMPLES}\n\n${SUMMARY}\n\n${COMMANDS}`);
  return addOptions(command, GROUPS, ['--rows'])
    .version(KAGG_VERSION, '-V, --version', 'show the version')
    .arguments('[aggregates] [files...]')
    .action((aggregates: string | undefined, files: string[], options: Options) => {
      refuseSlips(aggregates, files);
      refuseNested(aggregates, files, command);
      return runQuery({ aggregates }, files, options);
    });
}

export function topCommand(name: 'top' | 'bottom'): Command {
  const opening = `Example:\n  kagg ${name} -n 2 --key name --value score grades.csv\n\nPrints each key's whole rows with the ${name === 'top' ? 'highest' : 'lowest'} --value.`;
  const command = newCommand(`kagg ${name}`, '[-n N] [options] [FILE...]', opening);
  return addOptions(command, GROUPS, ['--aggregator', '--fill', '--pivot', '--totals'])
    .arguments('[files...]')
    .action((files: string[], options: Options) => {
      const top = { direction: name === 'top' ? 1 : -1, size: options.rows ?? 1 } as const;
      if (/^\d+$/.test(files[0]) && !existsSync(files[0]))
        throw usageError(`the number of rows follows -n, as in: kagg ${name} -n ${files[0]}`);
      return runQuery({ aggregates: '', top }, files, options);
    });
}

async function runQuery(query: Query, files: string[], options: Options): Promise<void> {
  refuseTerminalInput(files);
  const { spark: master, sparkConf: conf = [] } = options;
  if (master === undefined && conf.length > 0) throw usageError('--spark-conf needs --spark');
  const overrides: Overrides = { writes: { '--output': options.output, '--save-state': options.saveState } };
  if (master !== undefined) {
    overrides.read = async (session) =>
      (await import('../../spark/read-on-spark.js')).readOnSpark(session, { master, conf });
  }
  const listener = listenerFor(options, files);
  const { state, rows, key, limit = 1 } = options;
  if (query.top && rows === undefined && key === undefined && limit > 1)
    listener.notify(`with no key, only one row is kept; -n ${limit} keeps more`);
  if (state !== undefined && options.saveState !== undefined)
    throw usageError('--state saves its own state, so --save-state cannot go with it');
  if (options.saveState !== undefined)
    (await import('../../runtime/saved/saved-state.js')).refuseReplacingRunningState(options.saveState);
  const request = { ...options, ...query, files };
  if (options.every !== undefined) return (await import('../watch.js')).watch(request, listener, overrides);
  await conclude(options, listener, async () =>
    state === undefined
      ? combine(request, listener, overrides)
      : (await import('../../runtime/saved/running-state.js')).updateState(state, request, listener, overrides),
  );
}
