import { describe, expect, test } from 'vitest';
import { lines, prints, refusesData } from '../support/command.js';
import { evaluate } from '../support/library.js';

test.each([
  ['-0.5', '-0.5'],
  ['.25', '0.25'],
  ['010', '10'],
  ['+3', '3'],
  ['2E-3', '0.002'],
  ['9,876.50', '9876.5'],
  ['9.876,50', '9876.5'],
  ['9 876,5', '9876.5'],
  ['$7', '7'],
  ['7 €', '7'],
  ['(2.50)', '-2.5'],
  ['($1,000.25)', '-1000.25'],
  ['1.500', '1.5'],
])('reads %s as %s', async (written, plain) => {
  expect(await evaluate('v + 0', `v\n"${written}"`)).toEqual([plain]);
});

prints(
  'reads a continental spreadsheet',
  'kagg sum -v Preis',
  'sep=;\nOrt;Preis\nUlm;2.000,75 €\nUlm;-0,25 €\n',
  'sum_Preis\n2000.5\n',
);
refusesData('refuses 1,200 with no evidence', 'kagg sum -v v', 'k,v\na,5\na,"1,200"\n', 'stdin:3', '--decimal');
refusesData('refuses 1.200 in a semicolon file', 'kagg sum -v v', 'k;v\na;1.200\n', '--decimal');
prints(
  'lets --decimal settle the mark',
  'for m in point comma; do kagg sum -v v --decimal $m in.csv; done',
  { 'in.csv': 'k,v\na,"2,500"\n' },
  'sum_v\n2500\nsum_v\n2.5\n',
);

const PAST_THE_HEAD = lines(11_000, () => `${'x'.repeat(100)},1`);
prints(
  'reads a fraction that first comes after the head',
  'kagg sum -v v',
  `k,v\n${PAST_THE_HEAD}a,0.125\n`,
  'sum_v\n11000.125\n',
);
refusesData(
  'refuses a later cell that contradicts the head',
  'kagg sum -v v',
  `k,v\na,0.5\n${PAST_THE_HEAD}a,"0,5"\n`,
  'stdin:11003',
  '--decimal',
);
refusesData(
  'refuses a unit, with its place, row and remedy',
  'kagg sum -v w in.csv',
  { 'in.csv': 'k,w\na,1\nb,3 lb\n' },
  'kagg: in.csv:3: column "w": "3 lb" is not a number\n  3 | b,3 lb\n  hint: number(w)',
);
for (const cell of ['5%', 'Infinity', '-inf', '0x10', '1.2.3'])
  refusesData(`refuses ${cell}`, 'kagg sum -v v', `k,v\na,1\na,${cell}\n`, 'stdin:3', cell);
refusesData('refuses two currencies in a column', 'kagg sum -v v', 'k,v\na,£1\nb,$2\n', 'currenc');
refusesData(
  'refuses two currencies across files',
  'kagg sum -v v 1.csv 2.csv',
  { '1.csv': 'k,v\na,£1\n', '2.csv': 'k,v\nb,$2\n' },
  'currenc',
);
prints(
  'knows the missing markers in any case',
  'kagg count,missing -v v',
  `k,v\n${['1', '', 'na', 'N/A', 'NAN', 'Null', 'none', '\\N', '-'].map((v) => `a,${v}\n`).join('')}`,
  'count_v,missing_v\n1,8\n',
);
prints('counts NA in a text column, with a notice', 'kagg count -v s', 's\nEU\nNA\nAS\n', 'count_s\n3\n', /--na/);
prints(
  'applies --na to every column but keys',
  `kagg 'count(s), sum(v)' -k s --na '?,-99'`,
  's,v\nx,1\n?,-99\nx,?\n',
  's,count_s,sum_v\nx,2,1\n?,0,0\n',
);
prints(
  'matches a number in --na by its value',
  'kagg count,sum -v v --na -99,9.50',
  'k,v\na,-99.0\nb,4\nc,-99.000\nd,-990\ne,9.5\nf,-99.00000000\ng,-99.01\n',
  'count_v,sum_v\n3,-1085.01\n',
);
prints(
  'matches text in --na as written',
  'kagg count -v v --na 1.10',
  'v\n1.1\n1.10\nbeta\nrc\n1.2.3\n',
  'count_v\n4\n',
);
prints(
  'takes no thousands for a number in --na',
  'kagg count -v v --na 99',
  'k;v\na;99.000\nb;99,0\nc;0,5\n',
  'count_v\n2\n',
);
refusesData('lets --na replace the usual markers', `kagg sum -v v --na '?'`, 'v\n1\n2\nNA\n', 'NA');

prints(
  'reads a dash for no cents as no minus',
  'kagg sum -v v',
  'k;v\na;5,-\nb;1.200,–\nc;0,50\nd;2,00-\n',
  'sum_v\n1203.5\n',
);

prints('leaves the point of kr. to the currency', 'kagg sum -v v', 'k,v\na,kr.50\nb,kr.20\n', 'sum_v\n70\n');

prints(
  "reads the accounting format's dash as zero, and #N/A as missing",
  'kagg count,sum -v v',
  'k,v\na,"$1,200"\na," $-   "\na,$300\na,#N/A\n',
  'count_v,sum_v\n3,1500\n',
);
refusesData('refuses 1.200 € whatever the delimiter', 'kagg sum -v v', 'k\tv\na\t300 €\na\t1.200 €\n', '--decimal');

prints(
  'takes \\N and #N/A for missing in text, unless a test spells them out',
  `kagg 'count(s), count_distinct(s), count(where s = "#N/A") as errors'`,
  's\nred\n\\N\n#N/A\nred\nblue\n',
  'count_s,count_distinct_s,errors\n3,2,1\n',
);

describe('a pasted column of amounts', () => {
  const SUM = 'kagg sum -v 1 --no-header';
  prints('keeps its thousands', SUM, '$1,250.00\n$2,300.50\n$900.00\n', 'sum_c1\n4450.5\n');
  refusesData(
    'is in doubt where the comma may be decimal',
    SUM,
    '12,50 €\n3,20 €\n',
    '--decimal comma',
    '--delimiter ,',
  );
  prints('has no decimal comma after a dollar sign', SUM, '$5,10\n$7,2\n', 'sum_c1\n12\n');
  prints('goes by --decimal comma', `${SUM} --decimal comma`, '12,50\n3,20\n', 'sum_c1\n15.7\n');
  prints('may have a name', 'kagg sum -v paid', 'paid\n$1,250.00\n$2,300.50\n', 'sum_paid\n3550.5\n');
  prints(
    'may have a comma in its name',
    'kagg sum -v 1 --header-rows 1',
    'paid, USD\n$1,250.00\n',
    '"sum_paid, USD"\n1250\n',
  );
  prints(
    'is two columns that the query names',
    `kagg 'sum(price*qty) as s'`,
    'price, qty\n$25,100\n$30,250\n',
    's\n10000\n',
  );
  prints(
    'is two columns that a flag names',
    'kagg sum -v b --no-header --columns a,b',
    '1,25€\n2,30€\n',
    'sum_b\n55\n',
  );
  refusesData('is in doubt before a currency', SUM, '101,250€\n102,300€\n', 'reads two ways');
  prints('goes by --decimal point', `${SUM} --decimal point`, '€1,250\n€2,300\n', 'sum_c1\n3550\n');
  prints('shows itself by a line with no comma', SUM, '₹1,25,000\n₹900\n', 'sum_c1\n125900\n');
  prints('shows itself by zeros', SUM, '1,250.00\n2,000.50\n', 'sum_c1\n3250.5\n');
  prints('is two columns without a sign of that', SUM, '12,50\n3,20\n', 'sum_c1\n15\n');
});

prints(
  'does not take the three places of a comma-separated lookup table for thousands',
  `kagg 'sum(v * rate) as s' --lookup rates.csv --on k --decimal comma in.csv`,
  { 'in.csv': 'k;v\na;1,5\n', 'rates.csv': 'k,rate\na,1.234\nb,2.345\n' },
  's\n1.851\n',
);

refusesData(
  'lets no other file make thousands of three places in a comma-separated one',
  'kagg max -v v a.csv b.csv',
  { 'a.csv': 'k,v\na,52.520\nb,48.137\n', 'b.csv': 'k;v\nc;50,110\nd;53,55\n' },
  'a.csv reads two ways',
);
refusesData(
  'names date(x) for a date in a column that the head shows empty',
  'kagg max -v d',
  `k,d\n${lines(150_000, () => 'keyxxxx,')}a,2024-01-05\n`,
  'date(d) reads it as a date',
);

describe('a dash beside a number', () => {
  prints('stands for no cents after a slash', 'kagg sum -v v', 'k,v\na,500/-\nb,250/-\n', 'sum_v\n750\n');
  for (const cell of ['30 - day', 'Item-5', '▲1200', '—5', 'minus 5'])
    refusesData(`is in doubt in ${cell}`, "kagg 'sum(number(v))'", `k,v\na,${cell}\n`, 'may or may not be a minus');
  prints('is a hyphen before a word', "kagg 'sum(number(v)) as n'", 'k,v\na,30-day\nb,7-day\n', 'n\n37\n');
  prints('is a sign before a unit', "kagg 'sum(number(v)) as n'", 'k,v\na,-5m\nb,1e-1m\n', 'n\n-4.9\n');
});

describe('a fraction, a power or a code is no unit', () => {
  for (const cell of ['1½', '1 ½ cups', '10²', '10⁻³', '1.#INF'])
    refusesData(cell, "kagg 'sum(number(v))'", `k,v\na,${cell}\n`, `"${cell}" is not a number`);
  prints('a unit may have a power', "kagg 'sum(number(v)) as n'", 'k,v\na,1 m²\nb,5 m²\n', 'n\n6\n');
});

describe('brackets around a number with a unit', () => {
  const inColumn = (cell) => `k,v\na,0\nb,${cell}\n`;
  for (const cell of ['Yes (5)', 'YES (5)', 'tensor(5)', '(5 items)', '(n=5)']) {
    refusesData(`are in doubt in ${cell}`, "kagg 'sum(number(v))'", inColumn(cell), 'may or may not be a minus');
    prints(
      `can be taken off ${cell}`,
      `kagg "sum(number(regex_replace(v, '[()]', ''))) as n"`,
      inColumn(cell),
      'n\n5\n',
    );
  }
  refusesData(
    'are not sought in a long row of dots',
    "kagg 'sum(number(v))'",
    inColumn(`(${'.'.repeat(50_000)}`),
    'is not a number',
  );
  for (const cell of ['(5%)', '($5M)', '(5) bps', 'NZD (5)'])
    prints(`are a minus in ${cell}`, "kagg 'sum(number(v)) as n'", inColumn(cell), 'n\n-5\n');
});

describe('thousands beside whole numbers', () => {
  for (const [beside, text] of [
    ['pairs in a tab file', 'v\tdepths\n27,932\t8,3\n950\t4,12\n'],
    ['item numbers in a semicolon file', 'pos;v\n1.1;12.664\n1.2;950\n'],
    ['versions in a semicolon file', 'v;version\n67,614;6.2\n1,250;3.10\n'],
    ['nothing, if there are several', 'k,v\na,82.700\nb,950\nc,1.234\nd,12\ne,5.678\n'],
  ])
    refusesData(`are in doubt beside ${beside}`, 'kagg sum -v v', text, 'reads two ways');
  prints(
    'may be fractions beside a zero',
    'kagg sum -v v',
    'k,v\na,1.250\nb,0\nc,2.500\nd,0\ne,1.125\n',
    'sum_v\n4.875\n',
  );
});

refusesData(
  'one whole number puts the points of a pasted sheet in doubt',
  'kagg sum -v n',
  'k\tn\nA\t12.500\nB\t8.200\nC\t950\n',
  '--decimal',
);
prints(
  'describe gives no range that leaves out cells which read two ways',
  'kagg describe --no-output-header',
  'n,d,x\n"12,500",01/02/2024,1\n"8,200",02/02/2024,oops\n950,03/04/2024,3\n',
  'n,number,0,3,,,"12,500",1\nd,date,0,3,,,01/02/2024,2\nx,number,0,3,1,3,1,3\n',
  /with --decimal it may[^]*with --dates it may/,
);

for (const cell of ['9.745e-02', '9,745E-02'])
  prints(`${cell} shows its decimal mark`, 'kagg sum -v v', `k;v\na;${cell}\nb;1\n`, 'sum_v\n1.09745\n');

refusesData('refuses 15.000 Ft', "kagg 'sum(number(v))'", 'k,v\na,950 Ft\na,15.000 Ft\n', 'reads two ways');

describe.each([
  ['IP addresses', ['192.168.100.200', '10.100.200.101', '192.168.100.21']],
  ['IP addresses with leading zeros', ['192.168.001.010', '192.168.001.011']],
  ['versions', ['4.100.200', '4.100.201', '4.8.102']],
])('%s are not taken for thousands', (_, cells) => {
  const rows = (rowOf) => lines(cells.length, (index) => rowOf(index, cells[index]));
  const printed = `k,first_x\n${rows((k, x) => `k${k},${x}`)}`;
  const command = 'kagg first -k k -v x --to csv';
  prints('among commas', command, `k,x\n${rows((k, x) => `k${k},${x}`)}`, printed);
  prints('beside decimal commas', command, `k;x;v\n${rows((k, x) => `k${k};${x};1,5`)}`, printed);
  prints(
    'in JSON',
    command,
    rows((k, x) => JSON.stringify({ k: `k${k}`, x })),
    printed,
  );
});

refusesData('IP addresses are not summed', 'kagg sum -v ip', 'k,ip\na,10.100.200.101\nb,10.100.200.102\n', '--decimal');
prints(
  'amounts that could be IP addresses are summed beside others',
  "kagg 'sum(v), first(v)'",
  'k;v\na;1.100.200.150\nb;2.000.000.000\nc;1.900.000.000\n',
  'sum_v,first_v\n5000200150,1100200150\n',
);
prints(
  'IP addresses are sorted',
  'kagg count -k ip --sort ip',
  'ip,v\n10.100.200.102,1\n10.100.200.101,2\n',
  'ip,count\n10.100.200.101,1\n10.100.200.102,1\n',
);

describe('top beside decimal points', () => {
  const command = 'kagg top -v v --no-output-header';
  prints('leaves lists of two as they are', command, 'pages,v\n"12,15",1.5\n"3,7",2.5\n', '"3,7",2.5\n');
  prints('leaves phone numbers as they are', command, 'tel,v\n555.123.456,1.5\n555.123.457,2.5\n', '555.123.457,2.5\n');
  prints('gives thousands in plain digits', command, 'n,v\n1.234.567,1.5\n12.345,2.5\n', '12345,2.5\n');
  prints('gives prices in plain digits', command, 'p;v\n12,15;1.5\n3,7;2.5\n', '3.7,2.5\n');
});
prints('billions with some zeros are no IP address', 'kagg max -v v', 'k;v\na;1.050.120.110\n', 'max_v\n1050120110\n');
