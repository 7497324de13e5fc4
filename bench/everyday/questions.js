/** Aggregates by one key. The key and the aggregates are each a pair: as kagg spells it, and as SQL does. */
export function grouped(dataset, [key, sqlKey = key], [aggregates, sql], more = {}) {
  const query = (selected) => `SELECT ${sqlKey}, ${selected} FROM input GROUP BY ALL`;
  const reference = more.reference && query(more.reference);
  return { dataset, keys: 1, kagg: [aggregates, '-k', key], duckdb: query(sql), ...more, reference };
}

/** The number of rows for each value of an expression. */
export function countedBy(dataset, expression, sql = expression) {
  return grouped(dataset, [expression, sql], ['count', 'count(*)']);
}

/** The number of rows of each key that pass a test. */
export function countedWhere(dataset, key, condition, sql = condition) {
  return {
    dataset,
    keys: 1,
    kagg: ['count', '-k', key, '-w', condition, '--drop-empty'],
    duckdb: `SELECT ${key}, count(*) FROM input WHERE ${sql} GROUP BY ALL`,
  };
}
