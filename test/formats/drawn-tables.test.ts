import { describe } from 'vitest';
import { lines, prints, refusesData } from '../support/command.js';

const RULES = ['|---|---|', '|:-|-:|', '| - | - |', '+---+---+'];

describe.each(RULES)('under the rule %s', (rule) => {
  const table = (rows) => `| k | v |\n${rule}\n${rows}`;
  prints('the edge is no column', 'kagg sum -k 1', table('| a | 1 |\n| a | 2 |\n'), 'k,sum_v\na,3\n');
  prints(
    'quotes are text',
    'kagg sum -k k --to jsonl',
    table('| "a | 1 |\n| b" | 2 |\n| "c" d | 4 |\n'),
    '{"k":"\\"a","sum_v":1}\n{"k":"b\\"","sum_v":2}\n{"k":"\\"c\\" d","sum_v":4}\n',
  );
});

prints(
  'a row may lack its edges, or its first cell, in any partition',
  'kagg sum -k k -p 7',
  `| k | v |\n|---|---|\n${lines(300, (i) => ['| a | 1 |', 'a | 1', '|| 2 |'][i % 3])}`,
  'k,sum_v\na,200\n,200\n',
);
prints(
  'with no edge, a first bar follows an empty cell',
  'kagg sum -k k',
  ' k | v\n---+---\n a | 1\n   | 2\n',
  'k,sum_v\na,1\n,2\n',
);
prints(
  '--quote reads quotes in a drawn table',
  `kagg sum -k k --quote '"'`,
  '| k | v |\n|---|---|\n| "a|b" | 1 |\n',
  'k,sum_v\na|b,1\n',
);

describe('quotes that would fuse whole rows', () => {
  refusesData('in a pipe file', 'kagg count', 'author|subject\nAnn|"start\nBob|fix\nCy|5"\n', 'whole rows');
  for (const text of ['k,town,v\na,Leeds,1\nb,",2\nc,",4\n', 'k;v;town\na;1;Leeds\nb;2;"\nc;4;"\n'])
    refusesData(`as ditto marks in ${text.split('\n')[0]}`, 'kagg sum -k k -v v', text, 'whole rows');
  prints('are not those of prose', 'kagg count', 'id,note\n1,"hello\nworld, again"\n', 'count\n1\n');
});

const BORDER = '+---+---+\n';
const bordered = (...parts) => BORDER + parts.map((part) => part + BORDER).join('');
const TABLE = bordered('| k | v |\n', '| a | 1 |\n');

prints('a bordered table may be indented', 'kagg sum -k 1', TABLE.replace(/^(?=.)/gm, '  '), 'k,sum_v\na,1\n');
prints('tables with one header may be joined', 'kagg sum -k k', TABLE + TABLE, 'k,sum_v\na,2\n', /repeat/);
prints(
  'a bar is escaped beside code',
  'kagg sum -k k',
  '| k | v |\n|---|---|\n| `a\\|b` | 1 |\n',
  'k,sum_v\n`a|b`,1\n',
);
prints(
  'a blank header has a rule',
  'kagg count -k 1 --no-header -q',
  '|  |  |\n|---|---|\n| a | 1 |\n',
  'c1,count\na,1\n',
);
prints('a rule may be two dashes', 'kagg count -k cc', 'cc  n \n--  --\nNO  10\n', 'cc,count\nNO,1\n');

describe('is refused', () => {
  const long = `| k | j | v |\n|---|---|---|\n${lines(100_000, () => '| a | x | 2 |')}|  |  | 200000 |\n`;
  refusesData('a total with no names, past the head', 'kagg sum -v v', long, 'looks like a total');
  const cases = [
    ['a bar in a cell', '| k | v | n |\n|---|---|---|\n| a|7 | 5 | |\n| c | 6 | z |\n', 'fields, not 3'],
    ['a bar in the first row', '| k | v |\n|---|---|\n| a|9 | 5 |\n| b | 1 |\n', 'fields, not 2'],
    ['a second table', TABLE + bordered('| j | w |\n', '| b | 2 |\n'), 'another table'],
    ['a row of two lines', bordered('| k | v |\n', '| a | 1 |\n| z |   |\n', '| b | 2 |\n', '| c | 3 |\n'), 'go on'],
    ['a wider rule', '| k | v |\n|---|---|\n| a | 1 |\n| k |  v  |\n|---|-----|\n| b | 200 |\n', 'repeated'],
    ["Jira's header", '||k||v||\n|a|1|\n|b|2|\n', 'two bars'],
  ];
  for (const [name, text, message] of cases) refusesData(name, 'kagg count -k k', text, message);
});

describe('is not drawn', () => {
  prints('with dashes in a later row', 'kagg count -k k', 'k|v\n"a"|1\na|2\n---|---\n', 'k,count\na,2\n---,1\n');
  prints('with a rule in a cell', 'kagg count', 'id|note\n1|"Table:\n|---|---|\nend"\n3|ab\n', 'count\n2\n');
  prints(
    'with tables in cells',
    'kagg count',
    `id,note\n1,"out:\n${TABLE}"\n2,"out:\n${TABLE.replace('k', 'j')}"\n`,
    'count\n2\n',
  );
  prints('with a first row of one marker', 'kagg count', 'id|name|note\n|-|\n1|a|x\n', 'count\n2\n');
  prints('with a first row of markers', 'kagg count', 'x,y\n--,--\n3,1\n', 'count\n2\n');
});
