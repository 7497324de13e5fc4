// The files of fixtures/states were written by releases. Every later one must open them.
import { describe, expect, test } from 'vitest';
import { output, prints, refusesData } from '../support/command.js';
import { BUILT_INS } from '../../src/aggregates/registry.js';

const STATES = [
  {
    name: 'totals',
    query:
      "'count(), count(x), missing(x), sum(x), mean(x), avg(y), weighted_mean(x, y) as w, share(count()) as part' -k k rows.csv",
    lines: [
      'k,count,count_x,missing_x,sum_x,mean_x,avg_y,w,part',
      'a,3,3,0,5.5,1.8333333333333333,2.6666666666666665,0.875,0.42857142857142855',
      'b,2,2,0,-6.69999999999999996,-3.35,4.125,0.07878787878787882,0.2857142857142857',
      'A,1,1,0,12345678901234567890.123,12345678901234567000,3,12345678901234567000,0.14285714285714285',
      'c,1,0,1,0,,,,0.14285714285714285',
    ],
  },
  {
    name: 'extremes',
    query:
      "'min(x), max(x), range(x), min(d), max(d), max(text(s)) as z, argmax(s, x) as hi, argmin(s, d) as lo' -k k rows.csv",
    lines: [
      'k,min_x,max_x,range_x,min_d,max_d,z,hi,lo',
      'a,0,4,4,2024-01-15,2024-03-02,red,green,green',
      'b,-7,0.30000000000000004,7.30000000000000004,2024-01-01T00:30:00Z,2023-12-31T23:00:00-02:00,blue,blue,blue',
      'A,12345678901234567890.123,12345678901234567890.123,0,2024-02-29,2024-02-29,RED,RED,RED',
      'c,,,,,,,,',
    ],
  },
  {
    name: 'spread',
    query: "'var(x), stddev(x), var_pop(x), stddev_pop(x), cov(x, y) as cov, corr(x, y) as corr' -k k rows.csv",
    lines: [
      'k,var_x,stddev_x,var_pop_x,stddev_pop_x,cov,corr',
      'a,4.083333333333333,2.0207259421636903,2.7222222222222223,1.6499158227686108,-3.8333333333333335,-0.9112931795128764',
      'b,26.645,5.1618795026617965,13.3225,3.65,28.2875,1',
      'A,,,0,0,,',
      'c,,,,,,',
    ],
  },
  {
    name: 'quantiles',
    query: "'median(x), p90(y), quantile(y, 0.1) as q, iqr(y), approx_quantile(x, 0.5) as near' -k k rows.csv",
    lines: [
      'k,median_x,p90_y,q,iqr_y,near',
      'a,1.5,4.4,1.2,2,1.499',
      'b,-3.34999999999999998,7.225,1.025,3.875,-3.3562',
      'A,12345678901234567890.123,3,3,0,12330000000000000000',
      'c,,,,,',
    ],
  },
  {
    name: 'lists',
    query: 'first,last,mode,count_distinct,approx_distinct,distinct,collect -k k -v s rows.csv',
    lines: [
      'k,first_s,last_s,mode_s,count_distinct_s,approx_distinct_s,distinct_s,collect_s',
      'a,red,red,red,2,2,"[""red"",""green""]","[""red"",""green"",""red""]"',
      'b,Blue,blue,Blue,2,2,"[""Blue"",""blue""]","[""Blue"",""blue""]"',
      'A,RED,RED,RED,1,1,"[""RED""]","[""RED""]"',
      'c,,,,0,0,[],[]',
    ],
  },
  {
    name: 'top',
    query: 'top -n 2 -k k -v x rows.csv',
    today: "-w 'value is not missing'",
    lines: [
      'k,x,y,s,d',
      'a,4,1,green,2024-01-15',
      'a,1.5,2,red,2024-03-01',
      'b,0.30000000000000004,8,blue,2024-01-01T00:30:00Z',
      'b,-7,0.25,Blue,2023-12-31T23:00:00-02:00',
      'A,12345678901234567890.123,3,RED,2024-02-29',
    ],
  },
  {
    name: 'custom',
    query: 'seen -k k -v s --aggregator custom.mjs rows.csv',
    flags: '--aggregator custom.mjs',
    lines: ['k,seen_s', 'a,3 of red green', 'b,2 of Blue blue', 'A,1 of RED', 'c,"0 of "'],
  },
  {
    name: 'json-keys',
    query: "'sum(o.v), collect(t)' -k k rows.jsonl",
    lines: [
      '{"k":1,"sum_o.v":5.5,"collect_t":["x",[true]]}',
      '{"k":"2","sum_o.v":2,"collect_t":[7]}',
      '{"k":null,"sum_o.v":8,"collect_t":[]}',
      '{"k":false,"sum_o.v":0,"collect_t":[]}',
    ],
  },
  {
    name: 'ignore-case',
    query: "'count(), distinct(s)' -k k -i rows.csv",
    lines: ['k,count,distinct_s', 'a,4,"[""red"",""green""]"', 'b,2,"[""Blue""]"', 'c,1,[]'],
  },
  {
    name: 'conditions',
    query: "'sum(x * y where y > 1) as s' -k 'month(d) as m' -w 'x < 100' --drop-empty --tz UTC rows.csv",
    lines: ['m,s', '2024-03,3', '2024-01,2.40000000000000032'],
  },
  {
    name: 'many-values',
    query: "'approx_distinct(n), approx_quantile(n, 0.99) as p' <(echo n; seq 20000)",
    lines: ['approx_distinct_n,p', '20179,19750'],
  },
  {
    name: 'v2-statistics',
    query:
      "'sem(y), skewness(y), kurtosis(y), geomean(y), mad(y), slope(y, x), intercept(y, x), p99.9(y)' -w 'x < 100' rows.csv",
    lines: [
      'sem_y,skewness_y,kurtosis_y,geomean_y,mad_y,"slope(y, x)","intercept(y, x)",p99.9_y',
      '1.4361406616345072,0.9082487681884435,-0.6242424242424243,1.82056420302608,1.75,0.17225436974288613,3.2913410487382926,7.988',
    ],
  },
  {
    name: 'v2-wide',
    query: "'median(x * x)' -k k -w 'x < 100' rows.csv",
    lines: ['k,median(x * x)', 'a,2.25', 'b,24.5450000000000000120000000000000008'],
  },
  {
    name: 'v2-windows',
    query: "'sum(y) as s, lag(s), cumsum(s), rank(s)' -k 'month(d) as m' --tz UTC -w 'y > 1' --fill rows.csv",
    lines: ['m,s,lag_s,cumsum_s,rank_s', '2024-01,8,,8,1', '2024-02,3,8,11,3', '2024-03,7,3,18,2'],
  },
  {
    name: 'v2-lookup',
    query:
      "'sum(items[].qty * price) as revenue, count()' -k family --lookup ../products.csv --on 'items[].product=product' ../baskets.jsonl",
    lines: ['{"family":"leaves","revenue":21.7,"count":2}', '{"family":"beans","revenue":20,"count":2}'],
  },
  {
    name: 'v2-unpivot',
    query: 'sum -k region -v 2021:2022 --unpivot year ../harvest.csv',
    lines: ['region,year,sum', 'north,2021,42', 'north,2022,15', 'south,2021,7', 'south,2022,9'],
  },
  {
    name: 'v2-top',
    query: 'bottom -k k -v y rows.csv',
    lines: [
      'k,x,y,s,d',
      'a,4,1,green,2024-01-15',
      'b,-7,0.25,Blue,2023-12-31T23:00:00-02:00',
      'A,12345678901234567890.123,3,RED,2024-02-29',
      'c,,,,',
    ],
  },
  {
    name: 'v2-custom',
    query: 'seen -k k -v s --aggregator custom.mjs rows.csv',
    flags: '--aggregator custom.mjs',
    lines: ['k,seen_s', 'a,3 of red green', 'b,2 of Blue blue', 'A,1 of RED', 'c,"0 of "'],
  },
];

const inFixtures = (command) => output(`cd "$FIXTURES/states" && ${command}`);

test('there is a state of every built-in', () => {
  const words = STATES.flatMap(({ query }) => query.match(/\w+/g));
  const saved = new Set(words.map((word) => BUILT_INS.get(word)?.usage));
  expect([...BUILT_INS].filter(([, { usage }]) => !saved.has(usage)).map(([name]) => name)).toEqual([]);
});

describe.each(STATES)('the state $name', ({ name, query, flags = '', today = '', lines }) => {
  test('prints what it did, and merges with a new state as if its input were read again', () => {
    expect(inFixtures(`kagg merge ${name}.state ${flags}`)).toBe(`${lines.join('\n')}\n`);
    const input = /\S+\.(csv|jsonl)$|<\(.*\)$/.exec(query)[0];
    const merged = inFixtures(
      `kagg ${query} ${today} --save-state "$TMPDIR/new" && kagg merge ${name}.state "$TMPDIR/new" ${flags}`,
    );
    expect(merged).toBe(inFixtures(`kagg ${query} ${input.startsWith('<') ? input : `<(cat ${input})`} ${today}`));
  });
});

refusesData(
  'a version 1 state that means something else is refused with the flag that makes them agree',
  'cd "$FIXTURES/states"; kagg top -n 2 -k k -v x rows.csv --save-state - | kagg merge top.state -',
  {},
  "--where 'value is not missing'",
);

refusesData(
  'a version 1 state is refused beside one whose custom aggregate got JSON values',
  `cp "$FIXTURES"/states/custom.* .
  kagg seen -k k -v s --aggregator custom.mjs in.jsonl --save-state - | kagg merge custom.state - --aggregator custom.mjs`,
  { 'in.jsonl': '{"k":"a","s":"red"}\n{"k":"a","s":[1]}\n' },
  'gave a custom aggregate "s" as text',
);

prints(
  'a running state still knows its file',
  'cp "$FIXTURES"/states/{v2-running.state,rows.csv} .; kagg count -k k rows.csv --state v2-running.state --limit 1 -q',
  {},
  'k,count\na,3\n',
);

prints(
  'a version 1 state sorts names of months as text, as it did',
  'kagg merge "$FIXTURES"/states/sorted-months.state',
  {},
  'm,sum_v\nFeb,2\nJan,1\nMar,3\n',
);
