import { join } from 'node:path';

const program = (name) => join(import.meta.dirname, '../programs', name);

/** These call a user's JavaScript for each row, so their target is three times DuckDB's time. */
const USERS_CODE = { dataset: 'sales.csv', keys: 1, allowance: 3 };

function custom(key) {
  return {
    ...USERS_CODE,
    kagg: ['average', '--aggregator', program('average.js'), '-k', key, '-v', 'amount'],
    duckdb: `SELECT ${key}, avg(amount) FROM input GROUP BY ALL`,
  };
}

export default {
  'custom-few': custom('region'),
  'custom-many': custom('customer'),
  'read-records': {
    ...USERS_CODE,
    program: program('read-records.js'),
    duckdb: 'SELECT region, sum(amount) FROM input GROUP BY ALL',
  },
};
