import { expect, test } from 'vitest';
import { prints } from '../support/command.js';
import { evaluate } from '../support/library.js';

test.each([
  ['a + b', 'a,b\n0.1,0.2\n9007199254740992,1\n1,', ['0.3', '9007199254740993', '']],
  ['a - b * 2', 'a,b\n1,0.45', ['0.1']],
  ['-(a - b) * 2', 'a,b\n1,0.45', ['-1.1']],
  ['a / b', 'a,b\n1,3\n0.3,0.1\n1,0', ['0.3333333333333333', '3', '']],
  ['a / b * 3', 'a,b\n1,3', ['0.9999999999999999']],
  ['a % b', 'a,b\n7,3\n-7,3\n1.1,0.5\n1,0', ['1', '-1', '0.1', '']],
  ['if(a > 1, "big", "small")', 'a\n2\n1\n', ['big', 'small', 'small']],
  ['coalesce(a, b, 0)', 'a,b\n1,2\nNA,2\n,', ['1', '2', '0']],
  ['abs(a)', 'a\n-1.5\n2', ['1.5', '2']],
  ['round(a)', 'a\n2.5\n-2.5\n-0.4', ['3', '-3', '0']],
  ['round(a, 2)', 'a\n1.005\n2.675', ['1.01', '2.68']],
  ['floor(a)', 'a\n1.9\n-1.1', ['1', '-2']],
  ['ceil(a)', 'a\n1.1\n-1.9', ['2', '-1']],
  ['bin(a, 0.1)', 'a\n0.3\n0.39\n-0.01', ['0.3', '0.3', '-0.1']],
  ['lower(s)', 's\nÀB', ['àb']],
  ['upper(s)', 's\nàb', ['ÀB']],
  ['trim(s)', 's\n" a b "', ['a b']],
  ['length(s)', 's\na😀é', ['3']],
  ['substr(s, 2, 2)', 's\na😀cd\nx', ['😀c', '']],
  ['substr(s, -2)', 's\nabcd', ['cd']],
  ['replace(s, ".", "$&")', 's\na.b.c', ['a$&b$&c']],
  ['extract(s, "id=([0-9]+)")', 's\nx id=42 y\nnone', ['42', '']],
  ['extract(s, "[0-9]+")', 's\nab12cd', ['12']],
  ['text(a)', 'a\n007', ['007']],
  ['number(s)', 's\n12 kg\n4.5Kg', ['12', '4.5']],
])('%s of %j is %j', async (expression, csv, expected) => {
  expect(await evaluate(expression, csv)).toEqual(expected);
});

prints(
  'groups by the name of the input',
  `kagg sum -k 'file() as f' -v v a.csv b.csv`,
  { 'a.csv': 'v\n1\n', 'b.csv': 'v\n2\n' },
  'f,sum_v\na.csv,1\nb.csv,2\n',
);
prints(
  'does arithmetic inside and between aggregates',
  `kagg 'sum(p*q) as paid, sum(p*q)/sum(q) as each' -k 'year(d) as y'`,
  'd,p,q\n2021-05-01,0.7,3\n2022-01-01,9.99,3\n2021-12-31,0.1,1\n',
  'y,paid,each\n2021,2.2,0.55\n2022,29.97,9.99\n',
);
