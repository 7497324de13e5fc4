import { describe } from 'vitest';
import { lines, prints, refusesCommand, refusesData } from '../support/command.js';

describe('--where', () => {
  const VISITS = 'who,year,n\na,2024,9\nb,2024,1\nc,2023,9\n';
  const sum = (options) => `kagg sum -k who -v n -q ${options}`;
  prints('picks rows', sum("-w 'year = 2024'"), VISITS, 'who,sum_n\na,9\nb,1\n');
  prints(
    'keeps keys where it tests only the value',
    sum("-w 'year = 2024' -w 'value > 5'"),
    VISITS,
    'who,sum_n\na,9\nb,0\n',
  );
  prints('picks rows where it tests more', sum("-w 'year = 2024 and value > 5'"), VISITS, 'who,sum_n\na,9\n');
  prints('keeps every key on request', sum("-w 'year = 2023' --keep-empty"), VISITS, 'who,sum_n\na,0\nb,0\nc,9\n');
  refusesCommand('does not both keep and drop', sum('--keep-empty --drop-empty'), VISITS, 'contradict');
});

describe('a truth value', () => {
  prints(
    'adds up as 1 or 0, as a condition does',
    "kagg 'sum(ok) as a, mean(n > 1) as b'",
    'ok,n\nYes,1\nFALSE,2\nNA,\n',
    'a,b\n1,0.5\n',
  );
  prints('equals 1 or 0', "kagg 'count(where ok = 1) as n'", 'ok\nTRUE\nfalse\n', 'n\n1\n');
  refusesData('is refused in a column of numbers', "kagg 'sum(n)'", 'n\n1\n2\n3\nno\n', '"no" is not a number');
  refusesCommand('is not counted', "kagg 'count(n > 1)'", 'n\n1\n', 'count(where n > 1)');
});

describe('a position', () => {
  prints(
    'is written with a dollar',
    "kagg 'sum($2 * $1) as s' -k '$1' --no-header --having '$2 > 5'",
    '2,3\n1,1\n',
    'c1,s\n2,6\n',
  );
  refusesCommand('without one is no constant', 'kagg sum -v 2-1 --no-header', '2,3\n', '$2-$1');
  refusesCommand('without one is no argument', "kagg 'sum(2)' --no-header", '2,3\n', '$2');
  refusesCommand('is no year that names a column', "kagg 'sum(2021 - 2020)' -k k", 'k,2020,2021\na,1,2\n', '`2021`');
  prints('is not the 1 of count(1)', "kagg 'count(1) as n' --no-header", '2,3\n', 'n\n1\n');
});

describe('a JSON array or object', () => {
  const RECORDS = '{"v":["ab","c"]}\n{"v":{"ab":1}}\n{"v":"cab"}\n';
  prints(
    'has a length and items',
    `kagg "sum(length(v)) as n, count(where contains(v, 'a')) as a, count(where contains(v, 'ab')) as ab"`,
    RECORDS,
    '{"n":6,"a":1,"ab":3}\n',
  );
  refusesData(
    'is no text, even with --skip-bad',
    "kagg count -k 'upper(v)' --skip-bad",
    RECORDS,
    'is an array',
    'text(v)',
  );
  prints('has a text on request', `kagg count -w "text(v) ~ '^.\\"ab'"`, RECORDS, '{"count":2}\n');
  prints(
    'goes to a custom aggregate as it is',
    "kagg 'types(v) as t' --aggregator types.mjs in.jsonl",
    {
      'in.jsonl': '{"v":false}\n{"v":[1]}\n{"v":"[1]"}\n',
      'types.mjs':
        "export const types = { zeroValue: '', seqOp: (all, v) => all + (typeof v)[0], combOp: (a, b) => a + b };",
    },
    '{"t":"bos"}\n',
  );
});

describe('number(x)', () => {
  const sum = "kagg 'sum(number(v)) as s'";
  prints('takes one unit in any spelling, and a bare zero', sum, 'k,v\na,1 day\na,2 Days\na,0\n', 's\n3\n');
  refusesData('refuses two units', sum, 'k,v\na,5 CR\na,2 DR\n', /dr here, and cr at/i);
  refusesData('refuses a scale beside none', sum, 'k,v\na,5K\na,900\n', 'no unit');
  refusesData('refuses two currencies', sum, 'k,v\na,$5\na,€2\n', 'two currencies');
  prints('goes by the rows that it reaches', `${sum} -w "k = 'a'"`, 'k,v\na,5 kg\nb,2 g\n', 's\n5\n');
});

describe('a row with one side of a difference', () => {
  const BOOK = 'in,out,k\n5,,a\n9,2,a\n,,a\n';
  refusesData('is refused in a sum', "kagg 'sum(`in` - out)'", BOOK, ':2:', 'coalesce(out, 0)');
  prints(
    'is taken or left as the hint says',
    "kagg 'sum(`in` - coalesce(out, 0)) as a, sum(`in` - out where out is not missing) as b'",
    BOOK,
    'a,b\n12,7\n',
  );
  prints('is skipped by a mean', "kagg 'mean(`in` - out) as m'", BOOK, 'm\n7\n');
});

describe('a date', () => {
  const DAYS = 'd\n13/01/2024\n2/03/2024\n';
  prints(
    "in the query has its column's order beside what is made of that",
    `kagg 'max(d) as m' -w "day(d) > '01/02/2024'" --having "m = '02/03/2024'"`,
    DAYS,
    'm\n2024-03-02\n',
  );
  prints(
    'that is part of a cell sorts by time',
    "kagg count -k 'substr(d, 1, 10) as d' --sort -d",
    'd\n13/01/2024\n02/03/2024\n',
    'd,count\n02/03/2024,1\n13/01/2024,1\n',
  );
  prints(
    'has parts that sort as numbers',
    `kagg count -k "split(d, '/', 1) as d" --sort d`,
    DAYS,
    'd,count\n2,1\n13,1\n',
  );
  refusesCommand('is not equal to a period', `kagg count -w "d = '2024-Q1'"`, DAYS, 'quarter(x)');
  prints(
    'is what a column with no values may turn out to hold',
    "kagg 'days(min(d), max(d)) as n, max(d)'",
    'k,d\na,\n',
    'n,max_d\n,\n',
  );
});

describe('a decimal point that the query puts in', () => {
  const sum = (text) => `kagg "sum(replace(${text}, ',', '.')) as s"`;
  prints('is decimal', sum("replace(v, '.', '')"), 'k;v\na;1.200\nb;0,125\n', 's\n1200.125\n');
  refusesData(
    'is not confused with one for thousands',
    sum('v'),
    'k;v\na;1.200\nb;0,5\n',
    '"1.200" has a point for thousands',
  );
});

prints(
  'a power binds from the right, and before a sign',
  "kagg 'sum(-x^2) as a, sum(x^3^2) as b, sum(x^-1) as c'",
  'x\n2\n',
  'a,b,c\n-4,512,0.5\n',
);
prints(
  'bottom ranks a missing value last',
  'kagg bottom -n 2 -k k -v v',
  'k,v\na,\na,3\nb,\na,\n',
  'k,v\na,3\na,\nb,\n',
);
prints(
  '-i folds case as Unicode does',
  'kagg count -k k -i',
  'k\nΟΔΟΣ\nοδοσ\nStraße\nSTRASSE\nı\nI\n',
  'k,count\nΟΔΟΣ,2\nStraße,2\nı,1\nI,1\n',
);
refusesCommand(
  'a date that does not exist is refused',
  `kagg count -w "d < '31/04/2024'"`,
  'd\n2024-01-01\n',
  '31/04/2024',
);

prints(
  'a JSON number keeps its point through a text function, beside strings with a decimal comma',
  `kagg 'sum(v) as a, sum(trim(v)) as b'`,
  '{"v":"1,5"}\n{"v":2.125}\n{"v":"1.200"}\n',
  '{"a":1203.625,"b":1203.625}\n',
);
prints(
  'a label or a joined text compares with a column of dates by date',
  `kagg 'count(where day(at) = due) as a, count(where concat(y, "-01-03") < due) as b'`,
  'at,y,due\n2024-01-02T10:00,2024,01/02/2024\n2024-01-13T10:00,2024,01/13/2024\n',
  'a,b\n2,1\n',
);

prints(
  'a JSON number keeps its point through a split',
  `kagg "sum(split(v, ';')) as s" --decimal comma`,
  '{"v":"1,5;2"}\n{"v":1.234}\n',
  '{"s":4.734}\n',
);
refusesCommand(
  'a date constant that reads two ways is refused beside inputs of both orders',
  `kagg count -w "d > '01/02/2024'" a.csv b.csv`,
  { 'a.csv': 'd\n13/01/2024\n', 'b.csv': 'd\n01/13/2024\n' },
  '2024-03-01',
);

refusesCommand('a percent sign before a sum is no remainder', "kagg 'sum(p * 5% + 100)'", 'p\n200\n', 'written 0.05');
refusesCommand('a thousands comma parts no values', "kagg 'sum(greatest(p, 250,000))'", 'p\n200\n', 'as in 250000');
prints(
  'with a space they are what they seem',
  "kagg 'sum(7 % +4 + greatest(p, 250, 000)) as s'",
  'p\n200\n',
  's\n253\n',
);
for (const sum of ['2 * (a - b)', '(a - b) / 100', 'round(a - b, 2)', 'floor(a - b)', 'a * (a - b)', '(a + b) / a'])
  refusesData(`sum(${sum}) loses no row`, `kagg 'sum(${sum})'`, 'a,b\n1,2\n3,\n', 'coalesce(b, 0)');
refusesData('nor does a sum beside a product', "kagg 'sum((a - b) * c + d)'", 'a,b,c,d\n1,2,,4\n', 'would lose');
prints('nor are a default and a factor', "kagg 'sum((a - coalesce(b, 0)) * c) as s'", 'a,b,c\n5,2,2\n5,,\n', 's\n6\n');
prints('a missing factor is no loss', "kagg 'sum((a - b) * c) as s'", 'a,b,c\n5,2,\n5,2,2\n', 's\n6\n');
prints(
  'contains finds a JSON number in any spelling',
  `kagg "count(where contains(t, 2)) as a, count(where contains(t, '02')) as b"`,
  '{"t":[1.0,2.0]}\n{"t":[2]}\n{"t":["2.0"]}\n',
  '{"a":2,"b":0}\n',
);
refusesCommand(
  'a quoted bound is not read otherwise than the cell that it copies',
  `kagg count -w 'v >= "1.200"'`,
  'k;v\na;1.200\nb;2,25\n',
  'as 1200 or 1.2',
);

const RACE = 'n,time\nA,1:02:03.4\nB,59:58.1\nC,10:00:00.0\nD,10:02.4\n';
prints(
  'two fields with a fraction are minutes and seconds',
  `kagg count -k n,time --sort time in.csv | cut -c1 | xargs; kagg count -w "time < '01:00:00'" in.csv`,
  { 'in.csv': RACE },
  'n D B A C\ncount\n2\n',
);
refusesData(
  'a word is not later than a time',
  `kagg count -w "time > '1:00:00'"`,
  `${RACE}E,NA\nF,DNF\n`,
  '"DNF" is not a time',
);
prints(
  'lists of numbers are not taken for numbers with a decimal comma',
  "kagg 'first(q), last(q)'",
  'id,q\n1,"1,2"\n2,"1,2,3"\n3,2\n4,"2,10"\n',
  'first_q,last_q\n"1,2","2,10"\n',
);
refusesCommand('a group has no file', "kagg 'file(), count()' -k k", 'k,v\na,1\n', "--key 'file()'");

for (const bare of ["replace(v, '€', '')", "extract(v, '[0-9.]+')", "split(v, ' ', 1)"])
  refusesData(`1.200 € reads two ways after ${bare}`, `kagg "sum(${bare})"`, 'k,v\na,1.200 €\na,300 €\n', '--decimal');

describe('a sum with a blank side', () => {
  const ledger = 'kind,debit,credit\nrent,500,\npay,1,801\n';
  for (const sum of ['abs(debit - credit)', "if(kind != 'pay', credit - debit, 0)"])
    refusesData(`is refused in ${sum}`, `kagg "sum(${sum})"`, ledger, 'coalesce(credit, 0)');
  prints(
    'is let be in a branch that is not taken',
    `kagg "sum(if(kind = 'pay', credit - debit, 0)) as n"`,
    ledger,
    'n\n800\n',
  );
});

prints(
  'a test that spells out a marker of --na finds it',
  `kagg "mean(q), count(where q = 'EX') as excused" --na EX`,
  's,q\na,10\nb,EX\nc,12\n',
  'mean_q,excused\n11,1\n',
);

describe('$3 beside a named column', () => {
  const command = "kagg count -w 'price > $3'";
  refusesData('may be dollars', command, 'k,price,n\na,$2.00,1\nb,$12.00,1\n', 'write the amount as 3');
  prints('is a column beside plain numbers', command, 'k,price,n\na,2,1\nb,12,13\n', 'count\n1\n');
  prints('is a column if it has dollars too', command, 'k,price,cost\na,$2,$1\nb,$12,$13\nc,$3,N/A\n', 'count\n1\n');
});
prints(
  'a test that spells out one marker leaves the others missing',
  `kagg count -w "q != 'EX'" --na EX,ABS`,
  's,q\na,10\nb,EX\nc,12\nd,ABS\n',
  'count\n2\n',
);

describe('a number that is quoted as a sheet shows it', () => {
  const prices = 'off,price\n0.1,1200.5\n0.2,19.99\n';
  for (const price of ['\\$19.99', '1,200.50'])
    refusesData(`is not passed over as ${price}`, `kagg count -w "price = '${price}'"`, prices, 'matches as a number');
  refusesData('is not passed over as 10%', `kagg count -w "off = '10%'"`, prices, 'matches as a number');
  refusesCommand('is no bound as 10%', `kagg count -w "off > '10%'"`, prices, '0.1 or 10');
  prints('matches a percentage among zeros', `kagg count -w "v = '10%'"`, 'k,v\na,0\nb,10%\nc,0\n', 'count\n1\n');
  prints('matches cells that are written so', `kagg count -w 'v = "$5"'`, 'k,v\na,$5\nb,$6\n', 'count\n1\n');
});

describe('a period', () => {
  const DATES = 'a,b,due\n2024-08-15,2024-02-01,TBD\n';
  for (const [condition, count] of [
    ['month(a) > quarter(b)', 1],
    ['week(b) > month(a)', 0],
    ['day(b) > month(b)', 0],
    ['substr(a, 1, 4) = year(b)', 1],
  ])
    prints(`is compared by date in ${condition}`, `kagg count -w '${condition}'`, DATES, `count\n${count}\n`);
  prints(
    'is compared by date with a part of a cell',
    "kagg count -w 'substr(b, 1, 10) > day(a)'",
    'a,b\n01/13/2024,01/20/2024 09:00\n',
    'count\n1\n',
  );
  prints(
    'equals a label as text',
    `kagg count -w "month(a) = coalesce(month(b), 'open')"`,
    'a,b\n2024-01-15,2024-01-20\n2024-02-15,\n',
    'count\n1\n',
  );
  refusesData('is not compared with a word', "kagg count -w 'due > day(a)'", DATES, 'is not a date');
  refusesCommand('is not compared with a year', "kagg count -w 'month(a) > year(b)'", DATES, 'both sides');
});

describe('after grouping, of inputs with two marks', () => {
  const FILES = { 'a.csv': 'k;v;n\na;2,5 kg;2,5\n', 'b.csv': 'k,v,n\nb,7.5 kg,7.5\nc,"1,200 kg",1.200\n' };
  const merged = (query) => `for f in a b; do kagg '${query}' --save-state $f $f.csv; done; kagg merge a b`;
  refusesData('a text reads two ways', "kagg 'number(last(v))' a.csv b.csv", FILES, 'two ways');
  refusesData('and so it does in saved states', merged('number(last(v))'), FILES, 'two ways');
  prints(
    'keys of either mark sort',
    'kagg count -k n --sort n -w "k != \'c\'" b.csv a.csv',
    FILES,
    'n,count\n"2,5",1\n7.5,1\n',
  );
  prints('a number cell does not', "kagg 'first(n) + last(n) as s' b.csv a.csv", FILES, 's\n10\n');
  prints('nor one with three places', "kagg 'last(n) * 1 as s' a.csv b.csv", FILES, 's\n1.2\n');
});

describe('text that is cut from a cell', () => {
  const TIMES = 'k,t\na,01/02/2025 09:00\nb,25/12/2023 10:00\n';
  prints(
    'runs in the order of its dates',
    String.raw`kagg 'count() as n, cumsum(n)' -k "extract(line, '\d+/\w+/\d+') as d" --from lines`,
    '[02/Nov/2023:13:55:36 +0000] GET\n[10/Oct/2023:13:55:36 +0000] GET\n',
    'd,n,cumsum_n\n10/Oct/2023,1,1\n02/Nov/2023,1,2\n',
  );
  prints(
    'sorts by them once it is picked',
    "kagg 'first(substr(t, 1, 10)) as d' -k k --sort d",
    TIMES,
    'k,d\nb,25/12/2023\na,01/02/2025\n',
  );
  prints(
    'is then a number beside one',
    `kagg "first(split(a, '=', 2)) as x" --having "x < '10'"`,
    'a\nv=9\n',
    'x\n9\n',
  );
  refusesCommand(
    'and is not ordered as text beside its like',
    "kagg 'first(substr(t, 1, 10)) < last(substr(t, 1, 10))'",
    TIMES,
    'say which',
  );
  for (const [low, high] of [
    ['20240101', '20241399'],
    ['88-88-8888', '99-99-9999'],
  ])
    prints(
      `sorts ${high} as no date`,
      "kagg count -k 'substr(a, 2) as x' --sort x",
      `a\nx${high}\nx${low}\n`,
      `x,count\n${low},1\n${high},1\n`,
    );
  prints(
    'sorts as text where a date follows more numbers than a batch holds',
    "kagg count -k 'substr(a, 2) as x' --sort x | grep -B1 -- -",
    `a\n${lines(16_000, (i) => `x${10_000 + i}`)}x2024-01-01\n`,
    '20239,1\n2024-01-01,1\n',
  );
  prints('equals other spellings of a time', `kagg count -w "substr(t, 12) = '9:00'"`, TIMES, 'count\n1\n');
});

describe('a choice among periods of one length', () => {
  const DAYS = 'd,e,v\n2024-01-01,,1\n,2024-01-03,2\n';
  prints(
    'steps by the calendar',
    "kagg 'sum(v) as s, lag(s)' -k 'coalesce(day(d), day(e)) as x' --fill",
    DAYS,
    'x,s,lag_s\n2024-01-01,1,\n2024-01-02,0,1\n2024-01-03,2,0\n',
  );
  prints(
    'keeps the order of weekdays',
    `kagg count -w "coalesce(weekday(d), 'Mon') < weekday(e)"`,
    'd,e\n2024-11-02,2025-01-02\n',
    'count\n0\n',
  );
  refusesCommand('is no least weekday', "kagg count -k 'least(weekday(d), weekday(e))'", DAYS, 'as text');
});
