const MONTHLY = `SELECT product, date_trunc('month', day) AS month, sum(amount) AS total FROM input GROUP BY ALL`;
const DAILY = 'SELECT customer, day, sum(amount) AS total FROM input GROUP BY ALL';
const PAIRS = 'SELECT region, customer, sum(amount::DECIMAL(18, 2)) AS total FROM input GROUP BY ALL';

/** DuckDB is asked for the order that kagg gives too. `window` has its frame, in which a gap is no row. */
function monthly(output, window) {
  return {
    dataset: 'sales.csv',
    keys: 2,
    kagg: [`sum(amount) as total, ${output}`, '-k', 'product, month(day)'],
    duckdb: `SELECT product, strftime(month, '%Y-%m'), total, ${window} FROM (${MONTHLY}) ORDER BY product, month`,
  };
}

const months = (from, to) => `OVER (PARTITION BY product ORDER BY month RANGE BETWEEN ${from} AND ${to})`;

export default {
  lag: monthly('lag(total)', `sum(total) ${months('INTERVAL 1 MONTH PRECEDING', 'INTERVAL 1 MONTH PRECEDING')}`),
  lead: monthly('lead(total)', `sum(total) ${months('INTERVAL 1 MONTH FOLLOWING', 'INTERVAL 1 MONTH FOLLOWING')}`),
  moving_mean: monthly('moving_mean(total, 3)', `avg(total) ${months('INTERVAL 2 MONTH PRECEDING', 'CURRENT ROW')}`),
  'of-doubles': {
    dataset: 'sales.csv',
    keys: 2,
    kagg: ['cumsum(mean(amount))', '-k', 'product,day'],
    duckdb: `SELECT product, day, sum(avg(amount)) OVER (PARTITION BY product ORDER BY day) FROM input
      GROUP BY product, day ORDER BY product, day`,
  },
  cumsum: {
    dataset: 'sales.csv',
    keys: 2,
    kagg: ['cumsum(sum(amount))', '-k', 'customer,day'],
    duckdb: `SELECT customer, day, sum(total) OVER (PARTITION BY customer ORDER BY day) FROM (${DAILY})
      ORDER BY customer, day`,
  },
  hourly: {
    dataset: 'trips.csv',
    keys: 2,
    kagg: ['cumsum(count())', '-k', 'depot, hour(began)'],
    read: (path) => `read_csv(${path}, types = {began: 'TIMESTAMP'})`,
    duckdb: `SELECT depot, strftime(hour, '%Y-%m-%dT%H'), sum(n) OVER (PARTITION BY depot ORDER BY hour)
      FROM (SELECT depot, date_trunc('hour', began) AS hour, count(*) AS n FROM input GROUP BY ALL) ORDER BY depot, hour`,
  },
  rank: {
    dataset: 'sales.csv',
    keys: 2,
    kagg: ['rank(sum(amount)) as place', '-k', 'region,customer', '--having', 'place <= 3'],
    duckdb: `SELECT region, customer, rank() OVER (PARTITION BY region ORDER BY total DESC) AS place FROM (${PAIRS})
      QUALIFY place <= 3`,
  },
  fill: {
    dataset: 'sales.csv',
    keys: 2,
    kagg: ['count()', '-k', 'customer, year(day)', '--fill'],
    duckdb: `FROM (WITH groups AS MATERIALIZED (SELECT customer, year(day) AS year, count(*) AS n FROM input GROUP BY ALL),
        years AS (SELECT unnest(range(min(year), max(year) + 1)) AS year FROM groups)
      SELECT customer, year, coalesce(n, 0) FROM (SELECT DISTINCT customer FROM groups) CROSS JOIN years
      LEFT JOIN groups USING (customer, year)) ORDER BY customer, year`,
  },
};
