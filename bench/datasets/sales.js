import { decimal, isoDays, labels, padded } from './cells.js';

const REGIONS = labels(20, (id) => `region-${id}`);
const CHANNELS = labels(10, (id) => `ch${id}`);
const STATUSES = ['paid', 'paid', 'open', 'refunded'];
const DAYS = isoDays('2023-01-01', 731);
const CUSTOMERS_PER_ROW = 0.175;

export const PRODUCTS = labels(5000, (id) => `P${padded(id, 4)}`);

/**
 * A table of sales. In 4 million rows there are 700,000 customers, and 3 million pairs of customer and channel.
 * No score comes twice, so no answer hangs on how a tie is broken.
 */
export function* sales(random, rows) {
  const customers = Math.ceil(rows * CUSTOMERS_PER_ROW);

  yield 'id,day,region,channel,status,customer,product,qty,amount,score\n';
  for (let row = 1; row <= rows; row++) {
    const kinds = `${random.pick(REGIONS)},${random.pick(CHANNELS)},${random.pick(STATUSES)}`;
    const parties = `C${padded(random.integer(1, customers), 7)},${random.pick(PRODUCTS)}`;
    const qty = random.chance(0.02) ? '' : random.integer(1, 20);
    const score = decimal(((row % 99_999_989) * 61_803_399) % 99_999_989, 4);
    yield `${row},${random.pick(DAYS)},${kinds},${parties},${qty},${decimal(random.integer(1, 99_999), 2)},${score}\n`;
  }
}

/** The same table, with a word for the amount in every tenth row below those that the head is judged by. */
export function* spoiltSales(random, rows) {
  let row = 0;
  for (const line of sales(random, rows)) {
    yield ++row > 1000 && row % 10 === 0 ? line.replace(/[^,]*(,[^,]*)$/, 'unknown$1') : line;
  }
}
