import { decimal, isoDays, phrase } from './cells.js';

const COLUMNS = `orderkey partkey suppkey linenumber quantity extendedprice discount tax returnflag linestatus
  shipdate commitdate receiptdate shipinstruct shipmode comment`.split(/\s+/);
const INSTRUCTIONS = ['DELIVER IN PERSON', 'COLLECT COD', 'NONE', 'TAKE BACK RETURN'];
const MODES = ['REG AIR', 'AIR', 'RAIL', 'SHIP', 'TRUCK', 'MAIL', 'FOB'];
const DAYS = isoDays('1992-01-01', 2557);
const LAST_ORDER_DAY = DAYS.indexOf('1998-08-02');
const TODAY = DAYS.indexOf('1995-06-17');

/** Rows in the shape of TPC-H's lineitem table; they are not dbgen's rows. */
export function* lineitem(random, rows) {
  yield `${COLUMNS.map((name) => `l_${name}`).join(',')}\n`;
  for (let row = 0; row < rows; row++) {
    const quantity = random.integer(1, 50);
    const ordered = random.integer(0, LAST_ORDER_DAY);
    const shipped = ordered + random.integer(1, 121);
    const received = shipped + random.integer(1, 30);
    const cells = [
      Math.floor(row / 4) + 1,
      random.integer(1, 200_000),
      random.integer(1, 10_000),
      (row % 4) + 1,
      quantity,
      decimal(quantity * random.integer(90_000, 209_900), 2),
      decimal(random.integer(0, 10), 2),
      decimal(random.integer(0, 8), 2),
      received > TODAY ? 'N' : random.pick('RA'),
      shipped > TODAY ? 'O' : 'F',
      DAYS[shipped],
      DAYS[ordered + random.integer(30, 90)],
      DAYS[received],
      random.pick(INSTRUCTIONS),
      random.pick(MODES),
      phrase(random, 2, 6),
    ];
    yield `${cells.join(',')}\n`;
  }
}
