import { prints, refusesCommand, refusesData } from '../support/command.js';

prints(
  'counts and sums the large transactions',
  'kagg count,sum --key user --value amount --where "value>100" "$FIXTURES/transactions.csv"',
  '',
  'user,count_amount,sum_amount\nuser1,2,270\nuser2,1,200\nuser3,1,300\n',
);
prints(
  'keeps a key with no matching row',
  `kagg count,sum,max -k k -v v -w 'value > 5'`,
  'k,v\na,1\nb,9\n',
  'k,count_v,sum_v,max_v\na,0,0,\nb,1,9,9\n',
  /1 key.*--drop-empty/,
);
prints(
  'ignores other rows altogether with --drop-empty',
  `kagg sum -k k -w 'value > 5' --drop-empty`,
  'k,v\na,1\nb,9\nc,2\na,7\n',
  'k,sum_v\nb,9\na,7\n',
);
prints(
  'gives a call a condition of its own',
  `kagg 'count(where v < 0) as losses, sum(v where v > 0) as gains, sum(v)'`,
  'v\n-1\n2\n4\n',
  'losses,gains,sum_v\n1,6,5\n',
);
refusesCommand('refuses value where it could be two columns', `kagg count -w 'value > 1'`, 'a,b\n1,2\n', 'value');
prints(
  'takes value in backticks as the column so named',
  "kagg sum -v n -w '`value` > 1 and value < 50'",
  'value,n\n1,10\n2,20\n3,90\n',
  'sum_n\n20\n',
  /value means n/,
);

const ROWS = 'id,n,m,s\na,1,10,red\nb,2,2,green\nc,10,9,blue\nd,,1,\n';
for (const [condition, ids] of [
  ['n = 2.0', 'b'],
  ['n == 1 || n >= 10', 'ac'],
  ['n != 2', 'ac'],
  ['n <> 2 && n <= 1', 'a'],
  ['not n > 1', 'a'],
  ['!(n = 1)', 'bc'],
  ['n in (1, 10)', 'ac'],
  ['s in ("red", "blue")', 'ac'],
  ['n between 2 and 10', 'bc'],
  ['s ~ "^(r|g)"', 'ab'],
  ['s != "red"', 'bc'],
  ['n is missing', 'd'],
  ['s is not missing', 'abc'],
  ['n > m', 'c'],
  ['n > 5 or m = 1', 'cd'],
  ['n = 1 or n = 2 and m = 9', 'a'],
  ['contains(s, "ee") or starts_with(s, "b") and ends_with(s, "e")', 'bc'],
]) {
  prints(
    `selects the rows where ${condition}`,
    `kagg collect -v id -w '${condition}' --to jsonl`,
    ROWS,
    `${JSON.stringify({ collect_id: [...ids] })}\n`,
  );
}

refusesData('never compares a word with a number', `kagg count -w 'v > 1'`, 'v\n1\n2\nsoon\n', 'stdin:4', 'soon');
refusesData('never compares a word with a date', `kagg count -w 'd > "2020-01-01"'`, 'd\n2021-01-01\nsoon\n', 'soon');
prints(
  'does not check a cell that a guard keeps it from',
  `kagg 'sum(v where t = "n") as a, count(where t = "n" and v > 1) as b, count(where t = "w" or v > 1) as c, sum(if(t = "n", v, 0)) as d'`,
  't,v\nn,1\nw,soon\nn,2\n',
  'a,b,c,d\n3,1,2,3\n',
);
prints(
  'does not check a row that --where leaves out',
  `kagg sum -v v -w 't = "n"'`,
  't,v\nn,1\nw,soon\n',
  'sum_v\n1\n',
);
refusesCommand(
  'refuses a comparison of two constants',
  `kagg count -w "\\"Home Town\\" = 'Oslo'"`,
  'Home Town,n\nOslo,1\n',
  '`Home Town`',
);
refusesCommand('refuses a text argument that names a column', `kagg 'count("Speed")'`, 'Speed\n1\n', '`Speed`');
refusesCommand('refuses a number argument that names a column', `kagg 'sum(2019)'`, 'k,2019\na,1\n', '`2019`');
refusesCommand('never runs a query as JavaScript', `kagg count -w 'process.exit(9)'`, 'v\n1\n');
refusesCommand('points at a syntax error', `kagg 'sum(v * * 2)'`, 'v\n1\n', '  sum(v * * 2)\n          ^\n');
refusesCommand(
  'refuses an expression past 200 deep',
  `kagg 'sum(${'('.repeat(300)}v${')'.repeat(300)})'`,
  'v\n1\n',
  '200',
);
prints('takes count(distinct(x)) as SQL does', `kagg 'count(distinct(k)) as n'`, 'k\na\nb\na\n', 'n\n2\n');
refusesCommand('refuses distinct in a function', `kagg 'sum(abs(distinct v))'`, 'v\n1\n', 'abs is called as');
prints(
  'matches a boolean by a truth value in quotes, however it is spelt',
  `kagg 'count(where a = "True") as yes, count(where a in ("NO", "open")) as other' --to csv`,
  '{"a":true}\n{"a":false}\n{"a":false}\n{"a":"open"}\n',
  'yes,other\n1,3\n',
);

prints(
  'a list tells apart long numbers that share a double',
  "kagg count -w 'id in (1500000123456789011, 0.10000000000000000001, 7)'",
  'id\n1500000123456789011\n1500000123456789012\n1500000123456789011.0\n0.1\n0.10000000000000000001\n7\n',
  'count\n4\n',
);
prints(
  'a list of days finds the periods and the hours that hold them',
  `kagg count -k d -w "date(d) in ('2024-02-29', '2024-04-01T13:00')" | cut -d, -f1`,
  'd\n2024-01\n2024-Q1\n2024-02\n2024-W09\n2024-W10\n2024-02-29T08\n2024-04-01T13\n2024-04-01T14\n2024-02\n',
  'd\n2024-Q1\n2024-02\n2024-W09\n2024-02-29T08\n2024-04-01T13\n',
);

prints(
  'a test for missing text says that NA is a value',
  `kagg count -w 'sex is not missing'`,
  'sex,x\nF,1\nNA,2\n,3\n',
  'count\n2\n',
  '--na NA',
);
refusesData(
  'a text is not looked for among objects',
  `kagg count -w "contains(labels, 'bug')" --skip-bad`,
  '{"labels":["bug",{"name":"ui"}]}\n{"labels":[{"name":"bug"}]}\n',
  'stdin:2',
  'labels[].NAME',
);
refusesCommand('a period must exist', `kagg count -w 'month(d) = "2023-13"'`, 'd\n2023-02-28\n', 'no period');
prints('unless it is a bound', `kagg count -w 'week(d) <= "2023-W53"'`, 'd\n2023-02-28\n', 'count\n1\n');
prints(
  'a key that asks for what is missing heeds --na',
  `kagg count -k "s, s is missing, coalesce(s, 'none')" --na NA --no-output-header`,
  's\nF\nNA\n',
  'F,false,F,1\nNA,true,none,1\n',
);
