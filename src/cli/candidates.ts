import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Command } from 'commander';
import { aggregateNames } from '../aggregates/registry.js';
import { listPathsOf } from '../formats/list-paths.js';
import { openHead } from '../formats/registry.js';
import { FUNCTIONS } from '../query/functions/registry.js';
import { WINDOWS } from '../query/result/windows.js';
import { openInput } from '../storage/sources/open.js';
import { visible } from '../base/text.js';
import { SHELLS } from './commands/completion.js';

const COLUMN_OPTIONS = ['--key', '--value', '--where', '--pivot', '--sort', '--having', '--on'];

/** What could stand at `words[index]`, where `words[0]` is kagg itself. None means a file. */
export async function candidatesFor(
  index: number,
  typed: string[],
  commandOf: (name: string) => Command,
  names: string[],
): Promise<string[]> {
  const words = typed.map(unquoted);
  const current = words.at(index) ?? '';
  const { options } = commandOf(words[1]);
  const optionOf = (word: string): Command['options'][number] | undefined =>
    options.find(({ long, short }) => word === long || word === short);
  const starting = (choices: readonly string[], start = ''): string[] =>
    choices
      .map((choice) => start + choice)
      .filter((choice) => choice.startsWith(current) && visible(choice) === choice);
  const listStart = /^.*[,+(]\s*/s.exec(current)?.[0] ?? '';
  const operands = words.filter(
    (word, at) => at > 0 && at !== index && !word.startsWith('-') && !optionOf(words[at - 1])?.required,
  );

  const tables = words.filter((_, at) => at !== index && words[at - 1] === '--lookup');
  /** Functions are offered only for a start that no column has, since they are many. */
  const inExpression = async (): Promise<string[]> => {
    const lists = await Promise.all([operands, ...tables.map((table) => [table])].map(columnsOf));
    const columns = starting([...new Set(lists.flat())], listStart);
    return columns.length > 0 || current === listStart ? columns : starting([...FUNCTIONS.keys()], listStart);
  };

  const option = optionOf(words[index - 1]);
  if (option?.required) {
    return COLUMN_OPTIONS.includes(option.long!) ? inExpression() : starting(option.argChoices ?? []);
  }
  if (current.startsWith('-')) return starting([...options.map(({ long }) => long!), '--help']);
  if (words[1] === 'completion' && index === 2) return starting(SHELLS);
  if (words[1] === 'help' && index === 2) return starting(['aggregates', 'functions', ...names]);
  if (index > 1 && operands.length > 0) return [];
  if (/\([^)]*$/.test(current)) return inExpression();
  return starting(
    [...(index === 1 && listStart === '' ? names : []), ...aggregateNames(), ...WINDOWS.keys()],
    listStart,
  );
}

function unquoted(word: string): string {
  return /^['"]/.test(word)
    ? word.replace(/^['"]|['"]$/g, '')
    : word.replace(/\\(.)/g, '$1').replace(/^~(?=\/)/, homedir());
}

/** The columns of the first regular file among these words. */
async function columnsOf(words: string[]): Promise<readonly string[]> {
  for (const word of words) {
    try {
      if (!statSync(word).isFile()) continue;
      const head = await openHead(await openInput(word, {}), { options: {}, notify: () => undefined });
      return [...head.names(), ...listPathsOf(head).map(({ name }) => name)];
    } catch {
      // It is no file, or not one that kagg can read without options.
    }
  }
  return [];
}
