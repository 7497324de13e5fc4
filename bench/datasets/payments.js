import { labels, padded } from './cells.js';

const BRANCHES = labels(20, (id) => `branch-${id}`);
const NAMES = ['Zoë', 'Müller', 'Наталья', '佐藤', 'Þórður', 'Ανδρέας', 'Nguyễn'];

/** Cells that take more than copying to read or to write. There are 700,000 payers, each with a handle and a memo. */
export function* payments(random, rows) {
  const digits = () => padded(random.integer(0, 999_999_999), 9);
  yield 'branch,payer,handle,memo,amount,wei\n';
  for (let row = 0; row < rows; row++) {
    const id = random.integer(1, 700_000);
    const names = `${NAMES[id % NAMES.length]}-${id},@user_${id},"for ""order ${id}"""`;
    const amount = `"$${random.integer(1, 99)},${random.integer(100, 999)}.${random.integer(10, 99)}"`;
    yield `${random.pick(BRANCHES)},${names},${amount},${random.integer(1, 999_999)}${digits()}${digits()}\n`;
  }
}
