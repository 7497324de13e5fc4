import { expect, test } from 'vitest';
import { rolls } from '../kernel/dice.js';
import { output, prints, refusesCommand } from '../support/command.js';

const SUM = 'kagg sum -k k -v v';

prints(
  'quotes CSV only where needed, with commas whatever the input',
  SUM,
  'k;v\na b;1\nc,d;2\n"e""f";3\n"g\nh";4\n',
  'k,sum_v\na b,1\n"c,d",2\n"e""f",3\n"g\nh",4\n',
);
prints('writes TSV with no header', `${SUM} --to tsv --no-output-header`, 'k,v\n"a,b",1\n', 'a,b\t1\n');
prints(
  'writes CSV keys as JSON strings, and numbers with all their digits',
  `${SUM} --to jsonl`,
  'k,v\n7,12345678901234567890.5\n',
  '{"k":"7","sum_v":12345678901234567890.5}\n',
);
prints(
  'keeps the type that a JSON key first had',
  'kagg count -k k',
  '{"k":1}\n{"k":"1"}\n{"k":"2"}\n{"k":2}\n{"k":true}\n',
  '{"k":1,"count":2}\n{"k":"2","count":2}\n{"k":true,"count":1}\n',
);
prints(
  'writes a JSON array',
  `${SUM} --to json`,
  'k,v\na,1\nb,2\n',
  '[\n  {"k":"a","sum_v":1},\n  {"k":"b","sum_v":2}\n]\n',
);
prints(
  'writes an infinity among collected numbers as a string',
  "kagg 'collect(v) as v' --to jsonl",
  'v\n1\n2\n3\n-Infinity\n',
  '{"v":[1,2,3,"-Infinity"]}\n',
);
prints(
  'guards a formula that follows a no-break space',
  `${SUM} -q`,
  'k,v\na,1\n\u00a0=1+1,2\n',
  "k,sum_v\na,1\n'\u00a0=1+1,2\n",
);
prints('writes an empty JSON array', `${SUM} --to json`, 'k,v\n', '[]\n');
prints(
  'escapes Markdown',
  `${SUM} --to markdown`,
  'k,v\na|*b*,1\n',
  '| k | sum_v |\n| --- | ---: |\n| a\\|\\*b\\* | 1 |\n',
);
prints(
  'rounds half away from zero, and leaves counts whole',
  'kagg count,sum -k k -v v --decimals 2',
  'k,v\na,1.005\nb,-1.005\nc,3\nd,-0.001\n',
  'k,count_v,sum_v\na,1,1.01\nb,1,-1.01\nc,1,3.00\nd,1,0.00\n',
);
prints(
  'prints no exponent',
  'kagg mean -k k -v v',
  'k,v\na,1e25\nb,1e-9\n',
  'k,mean_v\na,10000000000000000000000000\nb,0.000000001\n',
);
prints(
  'guards text that a spreadsheet would run',
  'kagg count -k k',
  'k\n=A1*2\n@MAX(B2)\n-1+cmd|y\n',
  "k,count\n'=A1*2,1\n'@MAX(B2),1\n'-1+cmd|y,1\n",
  /--raw/,
);
prints(
  'guards arithmetic on cells, and a formula after a separator that a spreadsheet may split at',
  'kagg count -k k -d ,',
  'k\n-A1-B1\n+a1/2\nx;=1+1\nx;-1\n-j4\n',
  `k,count\n'-A1-B1,1\n'+a1/2,1\n"x;'=1+1",1\nx;-1,1\n-j4,1\n`,
  /--raw/,
);
prints(
  'keeps a URL whole in Markdown',
  'kagg count -k k --to markdown',
  'k\nhttps://a.test/?x=1&y=2\nhttps://a.test/~b/_c\n&lt;\n',
  '| k | count |\n| --- | ---: |\n| https://a.test/?x=1&y=2 | 1 |\n| <https://a.test/~b/_c> | 1 |\n| \\&lt; | 1 |\n',
);
prints(
  'leaves harmless text alone',
  'kagg count -k k',
  'k\n=\n-7\n-\n@ann\n+1 (555) 0199\n',
  'k,count\n=,1\n-7,1\n-,1\n@ann,1\n+1 (555) 0199,1\n',
);
prints(
  'guards picked values and pivoted headings too',
  'kagg first -k r,k -v s --pivot k',
  'r,k,s\nx,=A1,=B1\n',
  "r,'=A1\nx,'=B1\n",
  /--raw/,
);
prints('guards nothing with --raw', 'kagg count -k k --raw', 'k\n=A1*2\n', 'k,count\n=A1*2,1\n');
refusesCommand('refuses a chart in another format', `${SUM} --chart --to csv`, 'k,v\na,1\n', '--chart');

test('lines up wide characters and decimal points, shortens fractions and shows control characters', () => {
  const input = 'k,v\n東京,1.5\nRio,-10.25\na\x1bb,300\nz,0.3333333333333333\n';
  expect(output(`${SUM} --to table`, input)).toMatchInlineSnapshot(`
    "k           sum_v
    ──────  ─────────
    東京      1.5
    Rio     -10.25
    a\\x1bb  300
    z         0.3333…
    "
  `);
});

test('draws bars to both sides of zero', () => {
  expect(output(`${SUM} --chart`, 'k,v\na,10\nb,-5\nc,0\nd,2.5\n')).toMatchInlineSnapshot(`
    "k  sum_v
    ─  ─────
    a   10                        │███████████████████████████████████████
    b   -5    ▐███████████████████│
    c    0                        │
    d    2.5                      │█████████▉
    "
  `);
});

test('colours a table only when asked or on a terminal', () => {
  expect(output(`FORCE_COLOR=1 ${SUM} --to table`, 'k,v\na,1\n')).toContain('\x1b[');
  expect(output(`FORCE_COLOR=1 ${SUM}`, 'k,v\na,1\n')).toBe('k,sum_v\na,1\n');
});

test.each(['csv', 'tsv'])('writes a line of %s alike whether or not another line needs quotes', (format) =>
  rolls(12, (dice) => {
    const odd = dice.pick(['=A1', '+A1', '-A1', '@f(1)', ' a', 'a ', '\v=A1', 'a;=A1', '']);
    const rows = dice.list(9, (row) => ({ a: `a-${'b '.repeat(dice.below(9))}${row}`, b: 'c=d' }));
    rows[dice.pick([0, 4, 8])][dice.pick(['a', 'b'])] = odd;
    const linesOf = (all) =>
      output(`kagg 'last(b)' -k a --from jsonl --to ${format} -q`, all.map((row) => JSON.stringify(row)).join('\n'));
    expect(linesOf([...rows, { a: '"', b: 'z' }])).toContain(linesOf(rows));
  }),
);

prints(
  'reads back the keys of its own Markdown',
  "kagg 'sum(v*1)' -k k --to markdown | kagg sum -k k -v 'sum(v*1)'",
  'k,v\na*b,1\nc|d,2\nC:\\tmp,3\n',
  'k,sum_sum(v*1)\na*b,1\nc|d,2\nC:\\tmp,3\n',
);

prints(
  'reads back its own Markdown that shows a tab',
  'kagg sum -k k --to markdown | kagg sum -k k -v sum_v',
  'k,v\n"a\tb|c",1\nx*,2\n',
  'k,sum_sum_v\na\\tb|c,1\nx*,2\n',
);

prints(
  'keeps the backslashes of a Markdown table that someone typed',
  'kagg sum -k k -v v',
  '| k | v |\n|---|---|\n| C:\\Users\\_x | 1 |\n',
  'k,sum_v\nC:\\Users\\_x,1\n',
);
