import { grouped } from '../questions.js';

/** Numbers of 17 digits, as programs print them, of which there are 10 million. */
const bySensor = (aggregates, sql = aggregates, more = {}) =>
  grouped('doubles.csv', ['sensor'], [aggregates, sql], more);

export default {
  extremes: bySensor('min(reading), max(reading)'),
  median: bySensor('median(reading)'),
  shape: bySensor('skewness(reading), kurtosis(reading)', undefined, { tolerance: 1e-6 }),
  arithmetic: bySensor('sum(reading * 1.8 + 32)'),
  ratios: grouped(
    'sales.csv',
    ['customer'],
    ['mean(amount / score), max(amount / score)', 'avg(amount / score), max(amount / score)'],
  ),
};
