import type { Command, Option } from 'commander';
import { BUILT_INS } from '../aggregates/registry.js';
import { shellWord } from '../base/wording.js';
import { stagesOf } from '../query/binding/stages.js';
import { errorAt } from '../query/syntax.js';

/** These say which groups there are, and the second run has only one. */
const FOR_GROUPS = ['--having', '--fill', '--sort', '--limit'];

/** Refuses an aggregate of aggregates, with the user's own command as kagg piped into kagg. */
export function refuseNested(aggregates: string, files: string[], command: Command): void {
  const stages = stagesOf(aggregates, BUILT_INS);
  if (!stages) return;
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  const isForResult = ({ helpGroupHeading = '', long = '' }: Option): boolean =>
    /^(Result|Output)/.test(helpGroupHeading) && !FOR_GROUPS.includes(long);
  const wordsOf = (option: Option): string[] => {
    const flag = option.short ?? option.long!;
    const values = [command.getOptionValue(option.attributeName()) as unknown].flat();
    return option.required ? values.flatMap((value) => [flag, String(value)]) : [flag];
  };
  const key = given.some(({ long }) => long === '--key') ? [] : ['-k', 'KEY'];
  const first = [
    'kagg',
    stages.first,
    ...key,
    ...given.filter((option) => !isForResult(option)).flatMap(wordsOf),
    ...files,
  ];
  const later = given.filter((option) => isForResult(option) || option.long === '--ignore-case');
  const second = ['kagg', stages.second, ...later.flatMap(wordsOf)];
  const hint = [first, second].map((words) => words.map(shellWord).join(' ')).join(' | ');
  throw errorAt(stages.nested, 'an aggregate of aggregates is kagg piped into kagg', hint);
}
