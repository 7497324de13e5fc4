import { decimal, isoDays, labels, padded, phrase, quoted } from './cells.js';

const COLUMNS = ['order_id', 'date', 'customer', 'city', 'product', 'status', 'price', 'qty', 'notes'];
const TOWNS = ['San Fernando del Valle', 'Newcastle upon Tyne', 'São José dos Campos', 'Frankfurt am Main'];
const STATUSES = ['shipped', 'shipped', 'shipped', 'pending', 'refunded'];
const DAYS = isoDays('2023-01-01', 731);

function line(cells) {
  return `${cells.map(quoted).join(',')}\r\n`;
}

function notes(random) {
  if (random.chance(0.1)) return `${phrase(random, 2, 6)},\r\nmarked "${phrase(random, 1, 3)}"`;
  return phrase(random, 0, 8);
}

/** A shop's export: every field quoted, CRLF, long keys, and line breaks and quotes inside notes. */
export function* orders(random, rows) {
  const cities = labels(500, (district) => `${random.pick(TOWNS)} - Postal District ${district}`);

  yield line(COLUMNS);
  for (let row = 0; row < rows; row++) {
    yield line([
      `ORD-${padded(row, 9)}`,
      random.pick(DAYS),
      `customer${random.integer(1, 200_000)}@example.com`,
      random.pick(cities),
      `SKU-${padded(random.integer(1, 5000), 5)}`,
      random.pick(STATUSES),
      decimal(random.integer(99, 49_999), 2),
      random.integer(1, 12),
      notes(random),
    ]);
  }
}
