import { expect, test } from 'vitest';
import { output, refusesCommand, refusesData, run } from '../support/command.js';

const INPUT = 'k,x\na,1\na,3\nb,8\n';

const hints = (query, hint) => refusesCommand(`${query} is written ${hint}`, `kagg '${query}'`, INPUT, hint);
hints('nunique(x)', 'count_distinct(x)');
hints('STD', 'stddev(x)');
hints('count_if(x > 1)', 'count(where');
hints('percentile(x, 90)', 'quantile(x, 0.95)');
hints('sum(case when x > 1 then 1 else 0 end)', 'if(condition, a, b)');
hints('first(toupper(k))', 'upper(x)');
hints('first(k || k)', 'concat(a, b)');
hints('sum(x) over ()', 'cumsum');
hints('sum(Body Mass (g) where x > 1)', 'sum(`Body Mass (g)` where x > 1)');
hints('sum(x) / 2 half', 'as half');
hints('count(where k ~ /a/)', 'in quotes');
hints('maen(x)', '"mean"');
hints('p999(x)', 'p99.9(x)');
hints('p05', 'p5(x)');
hints('gmean(x)', 'geomean(x)');

test('a name with no near match gets no hint', () => {
  for (const query of ['foo', 'foo(x)', 'p150(x)', 'sum(log3(x))', 'sum(roundup(x))', 'sum(sin(x))', 'csum(x)'])
    expect(run(`kagg '${query}'`, INPUT).stderr).not.toMatch('hint');
});

test('the hint for an aggregate of aggregates is a command that works it out', () => {
  const command = `kagg 'mean(sum(x)) as m, max(count())' -k k -w "k != 'c'" --decimals 1 in.csv`;
  const { status, stderr } = run(command, { 'in.csv': INPUT });
  expect(status).toBe(2);
  expect(output(/hint: (.*)/.exec(stderr)[1])).toBe('m,max_count\n6.0,2.0\n');
});

hints('max(x > 1)', 'if(x > 1, 1, 0)');
hints('sum(x) as s, s / sum(s)', 'share(s)');
hints('count(where "a" in k)', 'contains(list, x)');
hints('sum(1:2)', '--value');

test('unlike units are named as written, and the hint converts one', () => {
  const ledger = 'k,x\na,100 CR\nb,5 DR\n';
  const { stderr } = run(`kagg 'sum(number(x))'`, ledger);
  expect(stderr).toMatch('DR here, and CR');
  const converted = /if\(.*\)/.exec(stderr)[0].replace('FACTOR', '-1');
  expect(output(`kagg "sum(${converted}) as s"`, ledger)).toBe('s\n95\n');
});
hints('sum(x - lag(x))', 'lag(sum(x))');
hints('count(where 2 > 1)', '$2');

refusesCommand('a name with a hyphen is shown in backticks', `kagg 'sum(net-pay)'`, 'k,net-pay\na,1\n', '`net-pay`');
refusesCommand('and one with a unit', `kagg 'sum(Pay (EUR))'`, 'k,Pay (EUR)\na,1\n', '`Pay (EUR)`');
refusesCommand('and so is an output', `kagg sum -v a/b --having 'sum_a/b > 0'`, 'k,a/b\na,1\n', '`sum_a/b`');
refusesCommand('a member in brackets is shown after a point', `kagg count -k 'a["b/c"]'`, '{"a":1}\n', '`a.b/c`');
refusesData('hours and minutes are shown how to be read', 'kagg sum -v h', 'k,h\na,7:30\n', "concat(h, ':00')");
refusesData(
  "a record's own amount is not added for each element",
  `kagg 'sum(cost + credits[].amount)'`,
  '{"cost":1,"credits":[{"amount":1}]}\n{"cost":2,"credits":[]}\n',
  'sum(cost) and sum(credits[].amount) apart',
);

for (const [condition, hint] of [
  ["k contains 'a'", "contains(x, 'text')"],
  ['Use% > 40', '`Use%`'],
  ["k = 'a' or 'b'", "k in ('a', 'b')"],
  ['k = 2 or 1', 'k in (2, 1)'],
  ["k = 'a' or 'b' or 'c'", "k in ('a', 'b', 'c')"],
  ['d > 3/10/2024', "'3/10/2024'"],
  ['month(d) = 2024-02', "'2024-02'"],
  ['e - d > 1', 'days(d, e)'],
]) {
  const input = 'k,Use%,d,e\na,50%,2024-03-01,2024-03-05\n';
  refusesCommand(`${condition} is written ${hint}`, `kagg count -w "${condition}"`, input, hint);
}

for (const [query, hint] of [
  ['count(where v > 1s)', "duration(x) with duration('1s')"],
  ['count(where v between 1MB and 2MB)', "bytes('1MB')"],
  ['max(bin(t, 5m))', "in quotes: '5m'"],
  ['sum(Jan:Mar)', 'kagg sum -v Jan:Mar'],
  ["count(where t > '23:00')", 'hour_of_day'],
  ['count(where v between -100 and -500)', 'between -500 and -100'],
  ['count(where v > \\$250)', 'an amount has no $'],
])
  refusesCommand(`${query} is hinted ${hint}`, `kagg "${query}"`, 't,v\n2024-01-01T10:00:00,1\n', hint);

test('the hint for a number with a remark keeps its row', () => {
  const pods = 'ns,restarts\nprod,1\nprod,12 (3m ago)\n';
  const { stderr } = run('kagg sum -v restarts', pods);
  expect(stderr).not.toContain('--skip-bad');
  expect(output(`kagg "sum(${/split\(.*\)/.exec(stderr)[0]}) as n"`, pods)).toBe('n\n13\n');
});
refusesData('a date inside an object is named', `kagg count -k 'day(at)'`, '{"at":{"$date":"2024-01-15"}}', 'at.$date');

hints('count() / sum(count())', 'share(sum(x))');
hints('mean(max(x, x))', 'greatest(a, b)');
hints('min(x, x)', 'least(a, b)');
hints('quartile(x, 1)', 'p25(x)');
hints('sum(x // 2)', 'floor(a / b)');
hints('count(where x => 2)', '>=');
hints('count(where k ~ "(?i)a")', '--ignore-case');
refusesCommand('a span of dates is taken by days', `kagg 'max(d) - min(d)'`, 'd\n2024-01-01\n', 'days(min(d), max(d))');
refusesCommand('a name may start with another', `kagg 'sum(net-pay)'`, 'net,net-pay\n1,1\n', '`net-pay`');
refusesData(
  'colons are named as a delimiter',
  'kagg count --no-header',
  'a:x:1:\nb:x:2:\nc:x:3:C,,D\n',
  '--delimiter :',
);

test('top with a limit and no key names -n', () => {
  expect(run('kagg top -v x --limit 2', INPUT)).toMatchObject({
    stdout: 'k,x\nb,8\n',
    stderr: expect.stringMatching('-n 2'),
  });
});

hints('cor(x, x)', 'corr(x, y)');
hints('count(where x in (500-599))', 'between 500 and 599');
hints('first(substr(k, 0, 1))', 'substr(x, 1, n)');
hints('count(where k >= "warn")', 'k in ("warn", …)');
hints('count(where k >= "High")', 'k in ("High", …)');
refusesCommand('the last column is not -1', 'kagg sum -v -1', INPUT, 'up to 2');

test('a level that names a member too needs quotes or text()', () => {
  const log = '{"level":"info"}\n{"level":"error","error":"boom"}\n';
  expect(run('kagg count -w level=error', log)).toMatchObject({ status: 2, stderr: expect.stringMatching("'error'") });
  expect(output(`kagg count -w "level = 'error'"`, log)).toBe('{"count":1}\n');
  expect(output(`kagg count -w 'level = text(error)'`, log)).toBe('{"count":0}\n');
});

test("the hint for a spreadsheet's day keeps its hour", () => {
  const input = 'd\n45366.4583333333\n';
  const time = /epoch.*\)/.exec(run(`kagg count -k 'hour(d)'`, input).stderr)[0];
  expect(output(`kagg count -k 'hour(${time}) as h'`, input)).toBe('h,count\n2024-03-15T11,1\n');
});

refusesData(
  'the rest of a path goes inside its backticks',
  `kagg count -w '\`h.User-Agent\` ~ "bot"'`,
  '{"h":{"User-Agent":["curl"]}}\n',
  '`h.User-Agent[]` gives',
);
refusesData(
  'a number deep in an object is named by its whole path',
  'kagg sum -v t',
  '{"t":{"$date":{"$numberLong":"17"}}}\n',
  't.$date.$numberLong reads',
);
refusesCommand(
  'a member of a list is offered before a near name',
  'kagg count -k InstanceType',
  '{"Instances":[{"InstanceType":"t3"}]}\n{"Instances":[]}\n',
  'did you mean "Instances[].InstanceType"',
);

hints('sum(x) / x', 'first(x) takes it once');
refusesCommand('a text is not to be added up', `kagg 'sum(x)' --having "k = 'a'"`, INPUT, '--where tests it');
refusesData('a truth value is a number by if', "kagg 'sum(x * ok)'", 'x,ok\n5,yes\n3,no\n', 'if(ok, 1, 0)');
refusesCommand('a number may be a month', 'kagg count -k x --fill', INPUT, 'month(date(x, "%Y%m"))');
refusesCommand('a condition after a formula', "kagg 'sum(v)/sum(v) where v > 1'", 'v\n2\n', 'in --where');
