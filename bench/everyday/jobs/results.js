const SUMS = 'SELECT customer, sum(amount) AS total FROM input GROUP BY ALL';
const EXACT_SUMS = 'SELECT customer, sum(amount::DECIMAL(18, 2)) AS total FROM input GROUP BY ALL';

function ofSums(options, duckdb, more) {
  const kagg = ['sum(amount) as total', '-k', 'customer', ...options];
  return { dataset: 'sales.csv', keys: 1, kagg, duckdb, ...more };
}

function sorted(order, sql, limit) {
  const clauses = `ORDER BY ${sql} ${limit ? `LIMIT ${limit}` : ''}`;
  const options = ['--sort', order, ...(limit ? ['--limit', limit] : [])];
  return ofSums(options, `${SUMS} ${clauses}`, { isOrdered: true, reference: `${EXACT_SUMS} ${clauses}` });
}

function ofPairs(aggregates, options, duckdb, keys = 2) {
  return { dataset: 'sales.csv', keys, kagg: [aggregates, '-k', 'customer,status', ...options], duckdb };
}

const pivoted = ['paid', 'open', 'refunded'].map((status) => `sum(amount) FILTER (status = '${status}')`);

export default {
  having: ofSums(['--having', 'total > 3000.005'], `${SUMS} HAVING total > 3000.005`),
  'sort-numbers': sorted('-total,customer', 'total DESC, customer'),
  'sort-keys': sorted('customer', 'customer'),
  limit: sorted('-total,customer', 'total DESC, customer', '10'),
  decimals: ofSums(['--decimals', '3'], `SELECT customer, total::DECIMAL(18, 3) FROM (${SUMS})`),
  share: {
    ...ofSums([], `SELECT customer, total / sum(total) OVER () FROM (${SUMS})`),
    kagg: ['share(sum(amount))', '-k', 'customer'],
  },
  'share-by-key': ofPairs(
    'share(sum(amount), customer)',
    [],
    'SELECT customer, status, sum(amount) / sum(sum(amount)) OVER (PARTITION BY customer) FROM input GROUP BY 1, 2',
  ),
  totals: ofPairs(
    'sum(amount)',
    ['--totals'],
    `SELECT coalesce(customer, '(total)'), coalesce(status, '(total)'), sum(amount) FROM input
      GROUP BY ROLLUP (customer, status) ORDER BY customer, status`,
  ),
  pivot: {
    ...ofPairs('sum(amount)', ['--pivot', 'status'], `SELECT customer, ${pivoted} FROM input GROUP BY ALL`, 1),
    kaggColumns: ['customer', 'paid', 'open', 'refunded'],
  },
  tsv: ofSums([], SUMS, { to: 'tsv' }),
  jsonl: ofSums([], SUMS, { to: 'jsonl' }),
  json: ofSums([], SUMS, { to: 'json' }),
  markdown: ofSums([], SUMS, { to: 'markdown' }),
  table: ofSums([], SUMS, { to: 'table' }),
};
