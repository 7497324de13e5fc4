import type { Command } from 'commander';
import { unknownName } from '../columns/schema.js';
import { aggregateCommand, topCommand } from './commands/aggregate.js';
import { completionCommand } from './commands/completion.js';
import { describeCommand } from './commands/describe.js';
import { mergeCommand } from './commands/merge.js';
import { verifyCommand } from './commands/verify.js';
import { SHORT_HELP, topicHelp } from './help.js';
import { writeOut } from './terminal.js';

/** Only the command that is run gets built. */
const COMMANDS = new Map<string, () => Command>([
  ['top', () => topCommand('top')],
  ['bottom', () => topCommand('bottom')],
  ['describe', describeCommand],
  ['merge', mergeCommand],
  ['verify', verifyCommand],
  ['completion', completionCommand],
]);

function commandOf(name: string): Command {
  return (COMMANDS.get(name) ?? aggregateCommand)();
}

export async function dispatch(args: string[]): Promise<void> {
  const [first, ...rest] = args;
  if (args.length === 0) return writeOut(SHORT_HELP);
  if (first === 'help') return showHelp(rest.at(0));
  if (first === '__complete') {
    const { candidatesFor } = await import('./candidates.js');
    const candidates = await candidatesFor(Number(rest[0]), rest.slice(1), commandOf, [...COMMANDS.keys(), 'help']);
    return writeOut(candidates.map((candidate) => `${candidate}\n`).join(''));
  }
  const at = firstOperand(args);
  const isNamed = COMMANDS.has(args[at]);
  await commandOf(args[at]).parseAsync(isNamed ? args.toSpliced(at, 1) : args, { from: 'user' });
}

/** A command's name may follow options, as the aggregates may. */
function firstOperand(args: string[]): number {
  if (!args[0].startsWith('-')) return 0;
  const valued = [topCommand('top'), aggregateCommand()].flatMap(({ options }) =>
    options.filter(({ required }) => required),
  );
  const takesValue = (arg: string): boolean => valued.some(({ long, short }) => arg === long || arg === short);
  let at = 0;
  while (args.at(at)?.startsWith('-')) at += takesValue(args[at]) ? 2 : 1;
  return at;
}

function showHelp(topic: string | undefined): void {
  if (topic === 'aggregates' || topic === 'functions') return writeOut(topicHelp(topic));
  if (topic !== undefined && !COMMANDS.has(topic))
    throw unknownName('help topic', topic, ['aggregates', 'functions', ...COMMANDS.keys()]);
  commandOf(topic ?? '').outputHelp();
}
