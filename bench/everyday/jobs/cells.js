import { countedBy, grouped } from '../questions.js';

const byBranch = (aggregates, sql = aggregates) => grouped('payments.csv', ['branch'], [aggregates, sql]);
const byService = (...pair) => grouped('traces.csv', ['service'], pair);
const printed = (key, to) => ({ ...countedBy('payments.csv', key), to });

export default {
  currency: byBranch('sum(amount)', "sum(replace(amount[2:], ',', '')::DOUBLE)"),
  'long-numbers': byBranch('sum(wei), max(wei)'),
  'non-ascii-table': printed('payer', 'table'),
  handles: printed('handle', 'csv'),
  escapes: printed('memo', 'jsonl'),
  'escaped-keys': grouped('tickets.jsonl', ['subject'], ['sum(minutes)', 'sum(minutes)'], {
    members: { subject: 'text', minutes: 'number' },
  }),
  'decomposed-keys': countedBy('traces.csv', 'site', 'nfc_normalize(site)'),
  'array-cells': {
    ...countedBy('traces.csv', 'tags[]'),
    duckdb: `SELECT tag, count(*) FROM (SELECT unnest(from_json(tags, '["VARCHAR"]')) AS tag FROM input) GROUP BY ALL`,
  },
  'unrounded-durations': byService('mean(duration(took))', "avg(rtrim(took, 's')::DOUBLE)"),
  nanoseconds: {
    ...byService("mean(seconds('2024-01-01T00:00:00Z', at))", 'avg(epoch("at") - 1704067200)'),
    read: (path) => `read_csv(${path}, types = {'at': 'TIMESTAMP_NS'})`,
  },
  'natural-sort': {
    ...countedBy('traces.csv', 'size'),
    kagg: ['count', '-k', 'size', '--sort', 'size'],
    duckdb: "SELECT size, count(*) FROM input GROUP BY size ORDER BY rtrim(size, ' kB')::DOUBLE",
    isOrdered: true,
  },
};
