import { format } from 'prettier';
import { expect, test } from 'vitest';
import { topics } from '../../src/cli/help.js';

function table(heading, entries) {
  const calls = (usage) => usage.replace(/\w+\([^)]*\)/g, '`$&`');
  return [`| ${heading} | Gives |`, '|---|---|', ...entries.map(({ usage, help }) => `| ${calls(usage)} | ${help} |`)];
}

test('docs/reference.md is what the registries say', async () => {
  const { aggregates, functions } = topics();
  const lines = [
    '# Reference',
    '',
    '`npm run docs` makes this page from the registries, as `kagg help aggregates` and `kagg help functions` are made.',
    '[Queries](queries.md) has the operators, and says how calls are named and what missing values do.',
    '',
    '## Aggregates',
    '',
    ...table('Aggregate', aggregates),
    '',
    '## Functions',
    '',
    ...table('Function', functions),
  ];
  await expect(await format(lines.join('\n'), { parser: 'markdown' })).toMatchFileSnapshot('../../docs/reference.md');
});
