import { decimal, labels } from './cells.js';

const COLUMNS = 200;

/** Columns f1 to f200 are, in turn, labels, integers, decimals and small integers. */
export function* wide(random, rows) {
  const pools = [
    labels(10, (digit) => digit - 1),
    labels(100, (id) => `k${id}`),
    labels(10_000, (integer) => integer),
    labels(100_000, (cents) => decimal(cents, 2)),
  ];

  yield `${labels(COLUMNS, (column) => `f${column}`).join(',')}\n`;
  for (let row = 0; row < rows; row++) {
    yield `${labels(COLUMNS, (column) => random.pick(pools[column % pools.length])).join(',')}\n`;
  }
}
