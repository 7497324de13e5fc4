// The usual mistakes on a command line, and the habits of other tools.
import { existsSync } from 'node:fs';
import type { CommanderError } from 'commander';
import { BUILT_INS } from '../aggregates/registry.js';
import { dataError, usageError, type Problem } from '../base/errors.js';

const EXAMPLE = 'as in: kagg count,sum --key user --value amount FILE';

/** What other tools call an option, and what it is here. */
const HABITS: [RegExp, string][] = [
  [/^(-g|--by|--group(-?by)?)$/, '--key names what to group by'],
  [/^(-[cf]|--(fields?|col(umn)?))$/, '--value names what to aggregate'],
  [/^--(join|merge|left-join)$/, "--lookup FILE --on COLUMN adds a table's columns"],
  [/^--(melt|gather|reshape|long)$/, '--unpivot NAME turns the --value columns into rows'],
  [/^--(explode|unnest|flatten)$/, "x[] and split(x, ';') give a row for each element"],
  [/^--filter$/, '--where picks rows, and --having groups'],
  [/^(-[rs]|--(order(-?by)?|desc|reverse))$/, '--sort NAME sorts, and --sort -NAME descends'],
  [/^(-n|--(top|head))$/, '--limit N prints the first rows; kagg top -n N keeps N rows for each key'],
  [/^(-[tF]|--(sep(arator)?|i?fs))$/, '--delimiter names the separator'],
  [/^--([io]?(csv|tsv|jsonl?)|format|pretty)$/, '--from names the format of the input, and --to that of the output'],
];

export function commanderProblem({ message }: CommanderError): Problem {
  const [reason, guess] = message.replace(/^error: /, '').split('\n');
  const option = /^unknown option '(--[^=']+|-.)/.exec(reason)?.[1] ?? '';
  const habit = HABITS.find(([pattern]) => pattern.test(option))?.[1];
  const hint = habit ?? (guess ? guess.replace(/^\(D(.*)\)$/, 'd$1') : 'kagg --help lists the options');
  return { kind: 'usage', reason, hint };
}

/** Refuses arguments that are in the wrong order, or that the shell has split. */
export function refuseSlips(aggregates: string | undefined, files: string[]): asserts aggregates is string {
  if (aggregates === undefined) throw usageError('no aggregate is named', `it comes first, ${EXAMPLE}`);
  if (/^[^(]*[./][^(]*$/.test(aggregates) && existsSync(aggregates)) {
    throw usageError(`"${aggregates}" is a file, not an aggregate`, `the aggregates come first, ${EXAMPLE}`);
  }
  if (/^\s*select\s/i.test(aggregates)) throw usageError('kagg takes aggregates and options, not SQL', EXAMPLE);

  const isQueryWord = (file: string): boolean =>
    BUILT_INS.has(file.replace(/[(,].*/s, '')) || /^(as|and|or|[<>=!]=?)$/.test(file);
  const stray = files.find((file) => isQueryWord(file) && !existsSync(file));
  if (stray !== undefined) {
    const hint = "a list or a condition is one argument, as in: kagg 'count, sum(x) as total' -w 'x > 1'";
    throw usageError(`"${stray}" was taken for a file`, hint);
  }
  const column = files.slice(0, -1).find((file) => /^\w+$/.test(file) && !existsSync(file));
  if (column !== undefined) {
    throw dataError({ reason: `${column}: no such file or directory`, hint: `columns follow options, ${EXAMPLE}` });
  }
}
