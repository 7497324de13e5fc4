import { findDifference, sameBytes } from './answers/compare.js';
import { answerRows } from './answers/rows.js';
import { HUGE_REPEATS } from './datasets/catalogue.js';
import { WORKLOADS } from './workloads.js';

const { q1, q3, q10, '1brc': measurements } = WORKLOADS;
const LEDGER_SUM = ['sum', '-k', 'account', '-v', 'amount'];

function side(label, { dataset, kagg }, ...moreArguments) {
  return { label, dataset, kagg: [...kagg, ...moreArguments] };
}

function repeatedSums(base, variant) {
  const difference = findDifference(answerRows(base), answerRows(variant), { keys: q1.keys, factor: HUGE_REPEATS });
  return difference && `the sums are not ${HUGE_REPEATS} times the small file's: ${difference}`;
}

/** Amdahl's law for two threads: ratio = serial + (1 - serial) / 2. */
function serialShare({ ratio }) {
  return `speed-up ${(1 / ratio).toFixed(2)}, serial share ${((2 * ratio - 1) * 100).toFixed(0)}%`;
}

/** kagg against itself. `check` describes what is wrong with the two outputs; `remark` speaks of a run that passed. */
export const COMPARISONS = {
  threads: {
    sides: [side('q3, -j 1', q3, '-j', '1'), side('-j 2', q3, '-j', '2')],
    check: sameBytes,
    remark: serialShare,
  },
  'threads-many': {
    sides: [side('q10, -j 1', q10, '-j', '1'), side('-j 2', q10, '-j', '2')],
    check: sameBytes,
    remark: serialShare,
  },
  spill: {
    sides: [side('q10', q10), side('--memory 256M', q10, '--memory', '256M')],
    check: sameBytes,
    remark: () => 'same bytes',
  },
  dialect: {
    sides: [
      side('clean', { dataset: 'ledger-clean.csv', kagg: LEDGER_SUM }),
      side('semicolons, CRLF, quotes, 1.234,50', { dataset: 'ledger-european.csv', kagg: LEDGER_SUM }),
    ],
    check: sameBytes,
    remark: () => 'same bytes',
  },
  growth: {
    sides: [
      side('a tenth of 1brc', { ...measurements, dataset: 'measurements-tenth.csv' }),
      side('1brc', measurements),
    ],
    remark: () => '10 times the rows',
  },
  huge: {
    sides: [side('q1', q1), side(`its rows ${HUGE_REPEATS} times`, { ...q1, dataset: 'groupby-repeated.csv' })],
    check: repeatedSums,
    remark: ({ variant }) => `right answer over ${(variant.inputBytes / 2 ** 30).toFixed(2)} GiB`,
  },
};
