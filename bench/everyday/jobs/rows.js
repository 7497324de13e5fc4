/** A question about the sales, with a table matched on one column. */
function lookup(table, on, key, [aggregates, sql = aggregates]) {
  return {
    dataset: 'sales.csv',
    tables: [table],
    keys: 1,
    kagg: [aggregates, '-k', key, '--lookup', table, '--on', on, '-q'],
    duckdb: `SELECT ${key}, ${sql} FROM input LEFT JOIN "${table}" USING (${on}) GROUP BY ALL`,
  };
}

/** DuckDB is told the members that it needs, and their types. */
function baskets(kagg, duckdb, columns) {
  const read = (path) => `read_ndjson(${path}, columns = {${columns}})`;
  return { dataset: 'baskets.jsonl', keys: 1, kagg, duckdb, read };
}

export default {
  lookup: lookup('products.csv', 'product', 'family', ['sum(qty * price)']),
  'lookup-large': lookup('customers.csv', 'customer', 'segment', ['count(), sum(amount)']),
  'list-key': baskets(
    ['count(), sum(fee)', '-k', 'tags[]'],
    'SELECT tag, count(), sum(fee) FROM (SELECT unnest(tags) AS tag, fee FROM input) GROUP BY ALL',
    "tags: 'VARCHAR[]', fee: 'DOUBLE'",
  ),
  'list-members': baskets(
    ['sum(items[].qty * items[].price)', '-k', 'items[].product'],
    'SELECT item.product, sum(item.qty * item.price) FROM (SELECT unnest(items) AS item FROM input) GROUP BY ALL',
    "items: 'STRUCT(product VARCHAR, qty BIGINT, price DOUBLE)[]'",
  ),
  'list-and-record': baskets(
    ['sum(fee), sum(items[].price)', '-k', 'shop'],
    'SELECT shop, sum(fee), sum(list_sum([item.price FOR item IN items])) FROM input GROUP BY ALL',
    "shop: 'VARCHAR', fee: 'DOUBLE', items: 'STRUCT(price DOUBLE)[]'",
  ),
  'list-length': baskets(
    ['sum(items[].price), mean(length(items))', '-k', 'shop'],
    'SELECT shop, sum(list_sum([item.price FOR item IN items])), avg(len(items)) FROM input GROUP BY ALL',
    "shop: 'VARCHAR', items: 'STRUCT(price DOUBLE)[]'",
  ),
  split: {
    dataset: 'answers.csv',
    keys: 1,
    kagg: ['count(), mean(years)', '-k', "split(tools, ';')"],
    duckdb:
      "SELECT trim(tool), count(), avg(years) FROM (SELECT unnest(split(tools, ';')) AS tool, years FROM input) GROUP BY ALL",
  },
  unpivot: {
    dataset: 'sales.csv',
    keys: 2,
    kagg: ['sum', '-k', 'region', '-v', 'qty:score', '--unpivot', 'measure'],
    duckdb: `UNPIVOT (SELECT region, sum(qty) qty, sum(amount) amount, sum(score) score FROM input GROUP BY ALL)
      ON qty, amount, score`,
  },
};
