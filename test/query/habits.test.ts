// Queries as other tools would take them.
import { expect, test } from 'vitest';
import { prints, refusesCommand, refusesData } from '../support/command.js';
import { evaluate, outcomeOf } from '../support/library.js';

const INPUT = 's,Dest City,n,d\npaid,paid,7,2024-03-05\nvoid,x1,22,2024-11-06\n,Rome,31,2024-11-07\n';
const count = (where) => outcomeOf(INPUT, { aggregates: 'count()', where });

test.each([
  ["coalesce(s, '') <> 'void'", "a default such as '-'"],
  ["lower(coalesce(s, '')) not in ('void')", "a default such as '-'"],
  ["not contains(coalesce(s, ''), 'v')", "a default such as '-'"],
  ["coalesce(s, '') = coalesce(d, '')", "a default such as '-'"],
  ["length(coalesce(s, '')) = 0", "a default such as '-'"],
  ['s = "Dest City"', '`Dest City`'],
  ["month(date(d, '%Y-%M-%d')) = '2024-03'", 'a month is %m'],
  ['ceil(n + 1, 15) = 30', 'ceil((n + 1) / 15) * 15'],
  [String.raw`s ~ '\\d+'`, 'a backslash is written once'],
  [String.raw`split(s, '\|') = 'a'`, 'plain text'],
  [String.raw`split(s, '\s+', 1) = 'a'`, 'plain text'],
  ['date(d) - date(d) > 1', 'days(day(d), day(d))'],
])('%s is refused', async (where, hint) => expect(await count(where)).toContain(hint));

test.each([
  ["coalesce(s, '-') <> 'void'", '2'],
  ["coalesce(s, '') = 'void'", '1'],
  ["coalesce(s, '') is not missing", '2'],
  ["concat(coalesce(s, ''), n) != 'paid7'", '2'],
  ['s != \'Dest City\' and s != "n"', '2'],
  [String.raw`s !~ 'C:\\data'`, '2'],
  ['round(n, 15) = floor(n, 2)', '3'],
])('%s is taken as it stands', async (where, answer) => expect(await count(where)).toBe(answer));

test('a text that is cut to nothing has a length of 0, unlike one that is missing', async () => {
  expect(await evaluate("length(g) - length(replace(trim(g), 'a', ''))", 'g\naa\nab\n')).toEqual(['2', '1', '']);
});

refusesCommand('distinct takes no star', "kagg 'count(distinct *)'", INPUT, 'distinct takes one column');
refusesCommand("Spark's columns count from 0", "kagg 'sum(_c1)' --no-header", '5,1\n6,2\n', 'that one is c2');
refusesCommand('-o names no format', 'kagg count -o json', INPUT, '--to json');
refusesData('--columns picks no columns', 'kagg sum -v a --columns b,a', 'a,b\n1,50\n2,60\n', '--skip 1 --no-header');
prints(
  'columns can be swapped',
  'kagg sum -v a --columns b,a --skip 1 --no-header',
  'a,b\n1,50\n2,60\n',
  'sum_a\n110\n',
);
prints(
  'a value of --unpivot may be in double quotes',
  `kagg sum -v 1:2 --unpivot m -w 'm = "Jan 24"'`,
  'Jan 24,Feb 24\n1,2\n',
  'm,sum\nJan 24,1\n',
);

refusesCommand('a count of ones and zeros', "kagg 'count(if(n > 9, 1, 0))'", INPUT, 'count(where n > 9)');

const OWED = 'due,paid\n100,40\n500,\n';
refusesData(
  'a bound does not stand in for a blank',
  "kagg 'sum(greatest(due - paid, 0))'",
  OWED,
  'has due but no paid',
);
prints('a blank may be zero', "kagg 'sum(greatest(due - coalesce(paid, 0), 0)) as owed'", OWED, 'owed\n560\n');

refusesCommand('a position alone in a call', "kagg 'max(3)'", INPUT, '$3');
prints(
  'value says which column it is, where another has that name',
  "kagg sum -v n -w 'value > 5'",
  'value,n\n3,10\n40,2\n',
  'sum_n\n10\n',
  /value means n.*backticks/,
);
