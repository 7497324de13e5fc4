import { grouped } from '../questions.js';

// Doubles lose digits in the higher moments of a few close values, and sketches are right to about 1%.
const MOMENTS = { tolerance: 1e-4 };
const SKETCH = { tolerance: 0.03 };

/** For each name: kagg's aggregates, DuckDB's, and what else the job needs. */
const AGGREGATES = {
  sum: ['count(), missing(qty), sum(amount)', 'count(*), count(*) - count(qty), sum(amount)'],
  extremes: ['min(amount), max(day), range(score)', 'min(amount), max(day), max(score) - min(score)'],
  'text-extremes': ['max(text(product))', 'max(product)'],
  mean: ['mean(amount), weighted_mean(amount, qty)', 'avg(amount), weighted_avg(amount, qty)'],
  stddev: ['stddev(amount), var(amount)', 'stddev(amount), var_samp(amount)'],
  population: [
    'stddev_pop(score), var_pop(score), sem(score)',
    'stddev_pop(score), var_pop(score), stddev(score) / sqrt(count(*))',
    MOMENTS,
  ],
  corr: ['corr(amount, score), cov(amount, score)', 'corr(amount, score), covar_samp(amount, score)', MOMENTS],
  regression: [
    'slope(amount, qty), intercept(amount, qty)',
    'regr_slope(amount, qty), regr_intercept(amount, qty)',
    MOMENTS,
  ],
  shape: ['skewness(amount), kurtosis(amount)', 'skewness(amount), kurtosis(amount)', { tolerance: 0.01 }],
  geomean: ['geomean(amount)', 'geomean(amount)'],
  median: ['median(amount)', 'median(amount)'],
  quantiles: [
    'p99(score), quantile(score, 0.1), iqr(score)',
    `quantile_cont(score, [0.99, 0.1, 0.75, 0.25])[1], quantile_cont(score, [0.99, 0.1, 0.75, 0.25])[2],
      quantile_cont(score, [0.99, 0.1, 0.75, 0.25])[3] - quantile_cont(score, [0.99, 0.1, 0.75, 0.25])[4]`,
  ],
  mad: ['mad(amount)', 'mad(amount)'],
  ends: [
    'first(product), last(amount)',
    'first(product), last(amount)',
    { reference: 'arg_min(product, id), arg_max(amount, id)' },
  ],
  argmax: ['argmax(product, score), argmin(day, score)', 'arg_max(product, score), arg_min(day, score)'],
  'count-distinct': ['count_distinct(product)', 'count(DISTINCT product)'],
  collect: ['collect(product)', 'to_json(list(product))', { reference: 'to_json(list(product ORDER BY id))' }],
  'approx-distinct': ['approx_distinct(id)', 'approx_count_distinct(id)', { ...SKETCH, reference: 'count(*)' }],
  'approx-quantile': [
    'approx_quantile(amount, 0.9)',
    'approx_quantile(amount, 0.9)',
    { ...SKETCH, reference: 'quantile_cont(amount, 0.9)' },
  ],
};

function jobsBy(key) {
  const tallies = `(SELECT ${key}, channel, count(*) AS n, min(id) AS id FROM input GROUP BY ALL)`;
  const overTallies = (aggregates, sql, reference) => ({
    ...grouped('sales.csv', [key], [aggregates, sql]),
    reference: `SELECT ${key}, ${reference} FROM ${tallies} GROUP BY ALL`,
  });
  const plain = Object.entries(AGGREGATES).map(([name, [aggregates, sql, more]]) => [
    name,
    grouped('sales.csv', [key], [aggregates, sql], more),
  ]);
  return {
    ...Object.fromEntries(plain),
    mode: overTallies('mode(channel)', 'mode(channel)', 'first(channel ORDER BY n DESC, id)'),
    distinct: overTallies('distinct(channel)', 'to_json(list(DISTINCT channel))', 'to_json(list(channel ORDER BY id))'),
  };
}

function suffixed(jobs, suffix) {
  return Object.fromEntries(Object.entries(jobs).map(([name, job]) => [`${name}-${suffix}`, job]));
}

/** DuckDB returns two columns where kagg prints whole rows, which is less work. */
function wholeRows(command, key, sql) {
  return {
    dataset: 'sales.csv',
    keys: 1,
    kagg: [command, '-n', '2', '-k', key, '-v', 'score'],
    kaggColumns: [key, 'score'],
    duckdb: `SELECT ${key}, printf('%.4f', unnest(${sql}(score, 2))) FROM input GROUP BY ${key}`,
  };
}

export default {
  ...suffixed(jobsBy('region'), 'few'),
  ...suffixed(jobsBy('customer'), 'many'),
  'bottom-few': wholeRows('bottom', 'region', 'min'),
  'top-many': wholeRows('top', 'customer', 'max'),
  'count-distinct-ids': grouped('sales.csv', ['region'], ['count_distinct(customer)', 'count(DISTINCT customer)']),
  'count-distinct-texts': grouped('visits.csv', ['site'], ['count_distinct(email)', 'count(DISTINCT email)']),
  'count-distinct-no-key': {
    dataset: 'visits.csv',
    keys: 0,
    kagg: ['count_distinct(email)'],
    duckdb: 'SELECT count(DISTINCT email) FROM input',
  },
  'long-keys': grouped('visits.csv', ['url'], ['count', 'count(*)']),
};
