import { prints, refusesData } from '../support/command.js';

for (const [header, input] of [
  ['with blank columns at its right', 'Stock,,,\nk,v,,\na,1,,\nb,4,,\n'],
  ['of dates', 'Stock\n\nk;v;2024-01-01\na;1;2\nb;4;5\n'],
  ['with a name that is a missing marker', 'Stock,,\n,,\nk,NA,v\na,2,1\nb,5,4\n'],
  ['with unnamed columns', 'Stock\n\n,,v,w\na,x,1,2\nb,y,4,5\n'],
  ['of one column', 'Stock report\n\nv\n1\n4\n'],
]) {
  prints(`finds a header ${header} below a title`, 'kagg count,sum -v v', input, 'count_v,sum_v\n2,5\n', /1 title row/);
}

for (const [table, input] of [
  ['a double-spaced table', 'k,v\n\na,soon\n\nb,1\n\nc,2\n'],
  ['a double-spaced column', 'v\n\nsoon\n\n1\n\n2\n'],
  ['a column with a semicolon in one cell', 'my note\na;b\nc\nd\n'],
  ['a column with a pipe in its last cell', 'my note\na\nb\nc|d\n'],
  ['a column of text', 'k\n\na\nb\nc\n'],
  ['a column that starts with a missing value', 'v\n\nNA\n1\n2\n'],
  ['a column with decimal commas', 'v\n\n1,5\n2,5\n3,5\n'],
]) {
  prints(`takes no row of ${table} for its header`, 'kagg count', input, 'count\n3\n');
}

prints(
  'says so where the header may be a row that counts up',
  'kagg count',
  '1,2,3\n4,5,6\n',
  'count\n1\n',
  /--no-header/,
);
prints(
  'says so where the header may be a row with a year',
  'kagg count',
  'a,2000\nb,15\n',
  'count\n1\n',
  /--no-header/,
);
prints('takes several years for a header in silence', 'kagg count', 'k,2019,2020\na,1,2\n', 'count\n1\n');

prints(
  'finds a header where titles outnumber the rows',
  'kagg sum -v v',
  'Bank\nAccount;12\nFrom;2024-01-01\nTo;2024-02-01\nOwner;Me\n\nid;k;n;v\n1;a;x;1,5\n2;b;y;2\n',
  'sum_v\n3.5\n',
  /5 title rows/,
);
refusesData('takes no closing note for a header', 'kagg count', 'v\n1\n2\n\nSource: a, b\n', 'stdin:5');
