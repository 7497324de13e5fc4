/*
 * A workload asks every tool one question, and all answer with the same columns in the same order.
 *
 *   dataset       a name in datasets/catalogue.js
 *   keys          how many leading columns of the answer are keys
 *   kagg          its arguments, without the input and the output format
 *   duckdb        SQL over the relation `input`
 *   polars        a query over a lazy scan of the input
 *   members       the JSON members that the query uses, so that the peers need not infer and build the others
 *   headerless    the delimiter and column names of a file with no header
 *   read          DuckDB's scan, given the input's path as a literal, if `read_csv` alone will not do
 *   tables        further datasets: each name becomes a path among kagg's arguments, and is a relation in SQL
 *   to            the output format, if not CSV
 *   program       a script that uses the library and prints CSV, in place of kagg's arguments
 *   kaggColumns   the names of the columns of kagg's answer that the peers return, if not all
 *   isOrdered     the order of the rows is part of the answer
 *   reference     untimed SQL that gives the answer, where DuckDB's fastest query is free to give another
 *   tolerance     the share by which numbers may differ, if more than the rounding of doubles
 *   allowance     how many times DuckDB's time is the target; such a job is left out of the geometric mean
 *   references    further tools to time, from tools.js
 *   piped         the input arrives through `cat`
 *   apart         left out of the geometric mean
 *   leastRuns     for a job too short to time in a few runs
 */

const q1 = {
  dataset: 'groupby.csv',
  keys: 1,
  kagg: ['sum', '-k', 'id1', '-v', 'v1'],
  duckdb: 'SELECT id1, sum(v1) FROM input GROUP BY ALL',
  polars: (input, { col }) => input.groupBy('id1', false).agg(col('v1').sum()),
};

export const WORKLOADS = {
  q1: { ...q1, references: ['read', 'miller', 'datamash'] },
  q2: {
    dataset: 'groupby.csv',
    keys: 2,
    kagg: ['sum', '-k', 'id1,id2', '-v', 'v1'],
    duckdb: 'SELECT id1, id2, sum(v1) FROM input GROUP BY ALL',
    polars: (input, { col }) => input.groupBy(['id1', 'id2'], false).agg(col('v1').sum()),
  },
  q3: {
    dataset: 'groupby.csv',
    keys: 1,
    kagg: ['sum(v1), mean(v3)', '-k', 'id3'],
    duckdb: 'SELECT id3, sum(v1), avg(v3) FROM input GROUP BY ALL',
    polars: (input, { col }) => input.groupBy('id3', false).agg(col('v1').sum(), col('v3').mean()),
  },
  q4: {
    dataset: 'groupby.csv',
    keys: 1,
    kagg: ['mean', '-k', 'id4', '-v', 'v1,v2,v3'],
    duckdb: 'SELECT id4, avg(v1), avg(v2), avg(v3) FROM input GROUP BY ALL',
    polars: (input, { col }) => input.groupBy('id4', false).agg(col(['v1', 'v2', 'v3']).mean()),
  },
  q5: {
    dataset: 'groupby.csv',
    keys: 1,
    kagg: ['sum', '-k', 'id6', '-v', 'v1,v2,v3'],
    duckdb: 'SELECT id6, sum(v1), sum(v2), sum(v3) FROM input GROUP BY ALL',
    polars: (input, { col }) => input.groupBy('id6', false).agg(col(['v1', 'v2', 'v3']).sum()),
  },
  q6: {
    dataset: 'groupby.csv',
    keys: 2,
    kagg: ['median,stddev', '-k', 'id4,id5', '-v', 'v3'],
    duckdb: 'SELECT id4, id5, median(v3), stddev(v3) FROM input GROUP BY ALL',
    polars: (input, { col }) =>
      input.groupBy(['id4', 'id5'], false).agg(col('v3').median(), col('v3').std().alias('stddev')),
  },
  q7: {
    dataset: 'groupby.csv',
    keys: 1,
    kagg: ['max(v1)-min(v2) as spread', '-k', 'id3'],
    duckdb: 'SELECT id3, max(v1) - min(v2) FROM input GROUP BY ALL',
    polars: (input, { col }) => input.groupBy('id3', false).agg(col('v1').max().sub(col('v2').min())),
  },
  // kagg prints whole rows; the peers return just the two columns that db-benchmark asks for, which is less work.
  q8: {
    dataset: 'groupby.csv',
    keys: 1,
    kagg: ['top', '-n', '2', '-k', 'id6', '-v', 'v3'],
    kaggColumns: ['id6', 'v3'],
    duckdb: 'SELECT id6, unnest(max(v3, 2)) FROM input GROUP BY id6',
    polars: (input, { col }) =>
      input
        .groupBy('id6', false)
        .agg(col('v3').sort({ descending: true }).head(2))
        .explode('v3'),
  },
  q9: {
    dataset: 'groupby.csv',
    keys: 2,
    kagg: ['corr(v1,v2) as r', '-k', 'id2,id4'],
    duckdb: 'SELECT id2, id4, corr(v1, v2) FROM input GROUP BY ALL',
    polars: (input, { pearsonCorr }) => input.groupBy(['id2', 'id4'], false).agg(pearsonCorr('v1', 'v2')),
  },
  q10: {
    dataset: 'groupby.csv',
    keys: 6,
    kagg: ['sum(v3), count()', '-k', 'id1,id2,id3,id4,id5,id6'],
    duckdb: 'SELECT id1, id2, id3, id4, id5, id6, sum(v3), count(*) FROM input GROUP BY ALL',
    polars: (input, { col, len }) =>
      input.groupBy(['id1', 'id2', 'id3', 'id4', 'id5', 'id6'], false).agg(col('v3').sum(), len()),
  },
  tpch: {
    dataset: 'lineitem.csv',
    keys: 2,
    kagg: [
      [
        'sum(l_quantity)',
        'sum(l_extendedprice)',
        'sum(l_extendedprice*(1-l_discount)) as discounted',
        'sum(l_extendedprice*(1-l_discount)*(1+l_tax)) as charged',
        'mean(l_quantity)',
        'mean(l_extendedprice)',
        'mean(l_discount)',
        'count()',
      ].join(', '),
      ...['-k', 'l_returnflag,l_linestatus'],
      ...['-w', 'l_shipdate <= "1998-09-02"', '--drop-empty'],
      ...['--sort', 'l_returnflag,l_linestatus'],
    ],
    duckdb: `
      SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
        sum(l_extendedprice * (1 - l_discount)), sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
        avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
      FROM input WHERE l_shipdate <= DATE '1998-09-02' GROUP BY ALL ORDER BY 1, 2`,
    polars(input, { col, len, lit }) {
      const discounted = col('l_extendedprice').mul(lit(1).sub(col('l_discount')));
      return input
        .filter(col('l_shipdate').ltEq(lit('1998-09-02')))
        .groupBy(['l_returnflag', 'l_linestatus'], false)
        .agg(
          col(['l_quantity', 'l_extendedprice']).sum(),
          discounted.sum().alias('discounted'),
          discounted.mul(col('l_tax').add(1)).sum().alias('charged'),
          col(['l_quantity', 'l_extendedprice', 'l_discount']).mean().suffix('_mean'),
          len(),
        )
        .sort(['l_returnflag', 'l_linestatus']);
    },
  },
  '1brc': {
    dataset: 'measurements.csv',
    headerless: { delimiter: ';', columns: ['name', 'temp'] },
    keys: 1,
    kagg: ['min,mean,max', '-k', 'name', '-v', 'temp', '-d', ';', '--no-header', '--columns', 'name,temp'],
    duckdb: 'SELECT name, min(temp), avg(temp), max(temp) FROM input GROUP BY ALL',
    polars: (input, { col }) =>
      input
        .groupBy('name', false)
        .agg(col('temp').min().alias('min'), col('temp').mean(), col('temp').max().alias('max')),
  },
  orders: {
    dataset: 'orders.csv',
    keys: 2,
    kagg: ['sum(price*qty where status = "shipped") as revenue', '-k', 'city, month(date) as month'],
    duckdb: `
      SELECT city, strftime(month, '%Y-%m'), revenue FROM (
        SELECT city, date_trunc('month', date) AS month, sum(if(status = 'shipped', price * qty, 0)) AS revenue
        FROM input GROUP BY ALL)`,
    polars(input, { col, lit, when }) {
      const shipped = col('status').eq(lit('shipped'));
      const revenue = when(shipped)
        .then(col('price').mul(col('qty')))
        .otherwise(lit(0));
      return input
        .select(col('city'), col('date').str.slice(0, 7), revenue.alias('revenue'))
        .groupBy(['city', 'date'], false)
        .agg(col('revenue').sum());
    },
  },
  doubles: {
    dataset: 'doubles.csv',
    keys: 1,
    kagg: ['sum,var', '-k', 'sensor', '-v', 'reading'],
    duckdb: 'SELECT sensor, sum(reading), var_samp(reading) FROM input GROUP BY ALL',
    polars: (input, { col }) =>
      input.groupBy('sensor', false).agg(col('reading').sum(), col('reading').var().alias('var')),
  },
  jsonl: {
    dataset: 'requests.jsonl',
    members: { req: { path: 'text' }, ms: 'number' },
    keys: 1,
    kagg: ['sum', '-k', 'req.path', '-v', 'ms'],
    duckdb: 'SELECT req.path, sum(ms) FROM input GROUP BY ALL',
    polars: (input, { col }) =>
      input.select(col('req').struct.field('path'), col('ms')).groupBy('path', false).agg(col('ms').sum()),
  },
  nested: {
    dataset: 'events.jsonl',
    members: { user: { geo: { region: 'text' } }, order: { total: 'number' } },
    keys: 1,
    kagg: ['count,mean', '-k', 'user.geo.region', '-v', 'order.total'],
    duckdb: 'SELECT input.user.geo.region, count("order".total), avg("order".total) FROM input GROUP BY ALL',
    polars: (input, { col }) =>
      input
        .select(col('user').struct.field('geo').struct.field('region'), col('order').struct.field('total'))
        .groupBy('region', false)
        .agg(col('total').count().alias('count'), col('total').mean()),
  },
  wide: {
    dataset: 'wide.csv',
    keys: 1,
    kagg: ['sum(f102), mean(f191)', '-k', 'f13'],
    duckdb: 'SELECT f13, sum(f102), avg(f191) FROM input GROUP BY ALL',
    polars: (input, { col }) => input.groupBy('f13', false).agg(col('f102').sum(), col('f191').mean()),
  },
  pipe: { ...q1, piped: true, apart: true },
  gzip: { ...q1, dataset: 'groupby.csv.gz', apart: true },
  startup: {
    dataset: 'grades.csv',
    keys: 1,
    kagg: ['max', '--key', 'name', '--value', 'score'],
    duckdb: 'SELECT name, max(score) FROM input GROUP BY ALL',
    polars: (input, { col }) => input.groupBy('name', false).agg(col('score').max()),
    references: ['node'],
    apart: true,
    leastRuns: 21,
  },
};
