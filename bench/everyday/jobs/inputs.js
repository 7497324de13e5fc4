import { grouped } from '../questions.js';

const sums = (dataset, more) => grouped(dataset, ['region'], ['sum(amount)', 'sum(amount)'], more);
const readFolder = (path) => `read_csv(${path} || '/*')`;

export default {
  'small-files': sums('sales-5000', { read: readFolder }),
  'small-json-files': grouped('requests-2000', ['status'], ['sum(ms)', 'sum(ms)'], {
    read: (path) => `read_ndjson(${path} || '/*', columns = {status: 'VARCHAR', ms: 'DOUBLE'})`,
  }),
  'gzipped-files': sums('sales-gzipped', { read: readFolder }),
  zstd: sums('sales.csv.zst', { allowance: 1.25 }),
  'by-file': grouped('sales-500', ['substr(file(), -14)', 'right(filename, 14)'], ['sum(amount)', 'sum(amount)'], {
    read: (path) => `read_csv(${path} || '/*', filename = true)`,
  }),
  'bad-rows': sums('sales-spoilt.csv', {
    kagg: ['sum(amount)', '-k', 'region', '--skip-bad'],
    read: (path) => `read_csv(${path}, types = {amount: 'DOUBLE'}, ignore_errors = true)`,
  }),
  'many-members': grouped('metrics-3000.jsonl', ['host'], ['sum(m7), max(m2900)', 'sum(m7), max(m2900)'], {
    members: { host: 'text', m7: 'number', m2900: 'number' },
  }),
};
