import { sameBytes } from '../answers/compare.js';
import { amongIds } from './jobs/numbers.js';

const MOST_GROWTH = 12;
const SUM = ['sum(amount)', '-k', 'region'];

function verdict(isMet) {
  return isMet ? 'met' : '**missed**';
}

function peakUnder(megabytes) {
  return ({ variant }) => `under ${megabytes} MB: ${verdict(variant.peakBytes < megabytes * 1e6)}`;
}

/** Three million groups, with all the memory they want and with little. */
function inLittleMemory(megabytes, aggregates, ...options) {
  const kagg = [aggregates, '-k', 'customer,channel', ...options];
  return {
    sides: [
      { label: [aggregates, ...options].join(' '), dataset: 'sales.csv', kagg },
      { label: '--memory 128M', dataset: 'sales.csv', kagg: [...kagg, '--memory', '128M'] },
    ],
    check: sameBytes,
    remark: peakUnder(megabytes),
  };
}

function tenfold(what, base, variant) {
  return {
    sides: [
      { ...base, label: `a tenth of the ${what}` },
      { ...variant, label: 'all' },
    ],
    remark: ({ ratio }) => `at most ${MOST_GROWTH} times: ${verdict(ratio <= MOST_GROWTH)}`,
  };
}

function tenfoldTable(what, kagg) {
  return tenfold(what, { dataset: 'sales-tenth.csv', kagg }, { dataset: 'sales.csv', kagg });
}

export const EVERYDAY_COMPARISONS = {
  'memory/totals': inLittleMemory(450, 'sum(amount)', '--totals'),
  'memory/pivot': inLittleMemory(450, 'sum(amount)', '--pivot', 'channel'),
  'memory/share': inLittleMemory(450, 'share(sum(amount), customer)'),
  'memory/sort': inLittleMemory(450, 'sum(amount)', '--sort', '-sum_amount'),
  'memory/threads': inLittleMemory(700, 'sum(amount)', '-j', '16'),
  'memory/list': {
    sides: [
      { ...amongIds(2), label: 'a list of 2' },
      { ...amongIds(2000), label: 'of 2,000' },
    ],
    remark: peakUnder(250),
  },
  'tenfold/rows': tenfoldTable('rows', ['median(amount)', '-k', 'region']),
  'tenfold/keys': tenfoldTable('keys', ['sum(amount)', '-k', 'customer']),
  'tenfold/members': tenfold(
    'JSON members',
    { dataset: 'metrics-300.jsonl', kagg: ['sum', '-k', 'host'] },
    { dataset: 'metrics-3000.jsonl', kagg: ['sum', '-k', 'host'] },
  ),
  'tenfold/list': tenfold('list', amongIds(200), amongIds(2000)),
  'tenfold/files': tenfold('files', { dataset: 'sales-500', kagg: SUM }, { dataset: 'sales-5000', kagg: SUM }),
};
