import { decimal, labels, padded } from './cells.js';

const FEW = 100;

/** The group-by table of db-benchmark: id3 and id6 have one value for every hundred rows. */
export function* groupby(random, rows) {
  const many = Math.ceil(rows / FEW);
  const fewIds = labels(FEW, (id) => `id${padded(id, 3)}`);
  const manyIds = labels(many, (id) => `id${padded(id, 10)}`);

  yield 'id1,id2,id3,id4,id5,id6,v1,v2,v3\n';
  for (let row = 0; row < rows; row++) {
    const texts = `${random.pick(fewIds)},${random.pick(fewIds)},${random.pick(manyIds)}`;
    const integers = `${random.integer(1, FEW)},${random.integer(1, FEW)},${random.integer(1, many)}`;
    const values = `${random.integer(1, 5)},${random.integer(1, 15)},${decimal(random.integer(0, 99_999_999), 6)}`;
    yield `${texts},${integers},${values}\n`;
  }
}
