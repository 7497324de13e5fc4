import { add } from '../columns/numbers/arithmetic.js';
import { divide } from '../columns/numbers/doubles.js';
import type { Aggregate } from './contract.js';
import { countOf } from './states/counts.js';
import { productsOf, sumOf } from './states/sums.js';

export const count: Aggregate = {
  usage: 'count(), count(x)',
  help: 'the number of rows, or of values that are not missing',
  parameters: ['any'],
  returns: 'count',
  bind: ({ need, types }) => need(types.length === 0 ? countOf() : countOf(0)),
};

export const missing: Aggregate = {
  usage: 'missing(x)',
  help: 'the number of values that are missing',
  parameters: ['any'],
  returns: 'count',
  bind({ need }) {
    const rows = need(countOf());
    const values = need(countOf(0));
    return (groups) => add(rows(groups), values(groups), -1);
  },
};

export const sum: Aggregate = {
  usage: 'sum(x)',
  help: 'the exact sum; 0 over no values',
  parameters: ['number'],
  returns: 'number',
  bind({ need }) {
    const total = need(sumOf(0));
    return (groups) => total(groups).numbers();
  },
};

export const mean: Aggregate = {
  usage: 'mean(x), avg(x)',
  help: 'the sum over the count',
  parameters: ['number'],
  returns: 'number',
  bind({ need }) {
    const total = need(sumOf(0));
    const values = need(countOf(0));
    return (groups) => divide(total(groups).numbers(), values(groups));
  },
};

export const weightedMean: Aggregate = {
  usage: 'weighted_mean(x, w)',
  help: 'the sum of x × w over the sum of w, in rows that have both',
  parameters: ['number', 'number'],
  returns: 'number',
  bind({ need }) {
    const total = need(productsOf(0, 1));
    const weight = need(sumOf(1, 0));
    return (groups) => divide(total(groups).numbers(), weight(groups).numbers());
  },
};
