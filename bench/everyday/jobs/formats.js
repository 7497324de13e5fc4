import { grouped } from '../questions.js';

/** DuckDB has no reader of logs. Cutting lines at blanks is its fastest way to the same fields. */
const byBlanks = (names, more) => (path) =>
  `read_csv(${path}, delim = ' ', header = false, auto_detect = false, columns = {${names.map((name) => `${name}: 'VARCHAR'`)}}, ${more})`;

const readAccess = byBlanks('ip ident who time zone request status bytes referer agent'.split(' '), `quote = '"'`);
const readLogfmt = byBlanks(
  'ts level method path status ms agent a b c d'.split(' '),
  `quote = '', null_padding = true`,
);
const parquet = { read: (path) => `read_parquet(${path})`, allowance: 3 };

export default {
  access: grouped('access.log', ['status'], ['sum(bytes)', 'sum(bytes::BIGINT)'], { read: readAccess }),
  logfmt: grouped('logfmt.log', ['path', 'substr(path, 6)'], ['sum(ms)', 'sum(substr(ms, 4)::DOUBLE)'], {
    read: readLogfmt,
  }),
  pattern: grouped('logfmt.log', ['found.path'], ['', 'sum(found.ms::DOUBLE)'], {
    kagg: ['sum(ms)', '-k', 'path', '--pattern', String.raw`path=(?<path>\S+) \S+ ms=(?<ms>\S+)`],
    read: (path) => String.raw`(SELECT regexp_extract(line, 'path=(\S+) \S+ ms=(\S+)', ['path', 'ms']) AS found
      FROM read_csv(${path}, delim = '|', quote = '', header = false, columns = {line: 'VARCHAR'}))`,
  }),
  parquet: grouped('sales.parquet', ['region'], ['sum(amount), mean(qty)', 'sum(amount), avg(qty)'], parquet),
  'parquet-many-keys': grouped('sales.parquet', ['customer'], ['sum(amount)', 'sum(amount)'], parquet),
  'parquet-dates': grouped('sales.parquet', ['customer'], ['max(day)', 'max(day)'], parquet),
  'parquet-lists': {
    ...parquet,
    dataset: 'baskets.parquet',
    keys: 1,
    kagg: ['sum(items[].price)', '-k', 'items[].product', '-w', 'items[].price > 0'],
    duckdb:
      'SELECT item.product, sum(item.price) FROM (SELECT unnest(items) AS item FROM input) WHERE item.price > 0 GROUP BY ALL',
  },
};
