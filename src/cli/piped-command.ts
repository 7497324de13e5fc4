import type { Command, Option } from 'commander';
import { BUILT_INS } from '../aggregates/registry.js';
import { shellWord } from '../base/wording.js';
import { stagesOf } from '../query/binding/stages.js';
import { errorAt } from '../query/syntax.js';

/** These say which groups there are, and the second run has only one. */
const FOR_GROUPS = ['--having', '--fill', '--sort', '--limit'];
const FOR_BOTH = ['--ignore-case'];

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
  const second = [
    'kagg',
    stages.second,
    ...given.filter((option) => isForResult(option) || FOR_BOTH.includes(option.long!)).flatMap(wordsOf),
  ];
  const hint = [first, second].map((words) => words.map(shellWord).join(' ')).join(' | ');
  throw errorAt(stages.nested, 'an aggregate of aggregates is kagg piped into kagg', hint);
}
