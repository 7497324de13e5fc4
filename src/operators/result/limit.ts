import type { Operator } from './contract.js';
import { sorted, splitTotals } from './rows.js';

/** Drops the rows of a batch that cannot be among the first so many. The final cut is made where rows are in order. */
export const limit: Operator<number> = {
  need: () => 'any batch',
  start: (count) => ({
    apply(rows, emit) {
      if (rows.positions.length <= count) return emit(rows);
      const { details, totals } = splitTotals(rows);
      emit(sorted(details, count));
      if (totals) emit(totals);
    },
  }),
};
