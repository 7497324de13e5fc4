import { labels, phrase } from './cells.js';

const TYPES = ['view', 'click', 'search', 'purchase'];
const REGIONS = labels(200, (id) => `region-${id}`);

/** Nested records whose members come and go, the key and the value among them. */
export function* events(random, rows) {
  const sometimes = (probability, member) => (random.chance(probability) ? member : undefined);

  for (let row = 0; row < rows; row++) {
    const record = {
      id: row,
      type: random.pick(TYPES),
      tags: sometimes(0.5, phrase(random, 1, 4).split(' ')),
      user: {
        id: random.integer(1, 1_000_000),
        verified: sometimes(0.3, true),
        geo: sometimes(0.9, { region: random.pick(REGIONS), lat: random.integer(-9000, 9000) / 100 }),
      },
      message: sometimes(0.3, `said "${phrase(random, 2, 8)}"\n`),
      order: sometimes(0.7, {
        items: labels(random.integer(1, 3), () => ({ sku: random.integer(1, 5000), qty: random.integer(1, 5) })),
        total: random.chance(0.05) ? null : random.integer(100, 99_999) / 100,
      }),
    };
    yield `${JSON.stringify(record)}\n`;
  }
}
