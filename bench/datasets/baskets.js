import { decimal, labels, padded } from './cells.js';
import { PRODUCTS } from './sales.js';

const SHOPS = labels(20, (id) => `shop-${id}`);
const TAGS = labels(200, (id) => `tag${id}`);

const some = (random, most, make) => Array.from({ length: random.integer(1, most) }, make);

/** Orders, each with a list of tags and a list of items. */
export function* baskets(random, rows) {
  const item = () =>
    `{"product":"${random.pick(PRODUCTS)}","qty":${random.integer(1, 20)},"price":${decimal(random.integer(1, 9999), 2)}}`;
  for (let row = 1; row <= rows; row++) {
    const tags = JSON.stringify(some(random, 4, () => random.pick(TAGS)));
    const order = `"id":${row},"shop":"${random.pick(SHOPS)}","fee":${decimal(random.integer(0, 999), 2)}`;
    yield `{${order},"tags":${tags},"items":[${some(random, 5, item).join()}]}\n`;
  }
}

/** A survey with several answers in one cell. */
export function* answers(random, rows) {
  yield 'id,years,tools\n';
  for (let row = 1; row <= rows; row++) {
    yield `${row},${random.integer(0, 40)},${some(random, 6, () => random.pick(TAGS)).join('; ')}\n`;
  }
}

/** Lookup tables for the sales. */
export function* products(random) {
  yield 'product,family,price\n';
  for (const product of PRODUCTS)
    yield `${product},family-${random.integer(1, 50)},${decimal(random.integer(1, 9999), 2)}\n`;
}

export function* customers(random, rows) {
  yield 'customer,segment,name\n';
  for (let row = 1; row <= rows; row++) yield `C${padded(row, 7)},segment-${random.integer(1, 12)},Customer ${row}\n`;
}
