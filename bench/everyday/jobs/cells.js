import { countedBy, grouped } from '../questions.js';

const byBranch = (aggregates, sql = aggregates) => grouped('payments.csv', ['branch'], [aggregates, sql]);
const printed = (key, to) => ({ ...countedBy('payments.csv', key), to });

export default {
  currency: byBranch('sum(amount)', "sum(replace(amount[2:], ',', '')::DOUBLE)"),
  'long-numbers': byBranch('sum(wei), max(wei)'),
  'non-ascii-table': printed('payer', 'table'),
  handles: printed('handle', 'csv'),
  escapes: printed('memo', 'jsonl'),
};
