import { decimal, isoDays, labels, padded, quoted } from './cells.js';

const DAYS = isoDays('2024-01-01', 366);
const ACCOUNTS = labels(500, (id) => `Account ${id}`);

const CLEAN = {
  line: (cells) => `${cells.join(',')}\n`,
  amount: (cents) => decimal(cents, 2),
};

const EUROPEAN = {
  line: (cells) => `${cells.map(quoted).join(';')}\r\n`,
  amount(cents) {
    const thousands = Math.floor(cents / 100_000);
    const rest = decimal(cents % 100_000, 2).replace('.', ',');
    return thousands > 0 ? `${thousands}.${padded(rest, 6)}` : rest;
  },
};

function* ledger(random, rows, { line, amount }) {
  yield line(['entry', 'date', 'account', 'amount']);
  for (let row = 0; row < rows; row++) {
    yield line([row, random.pick(DAYS), random.pick(ACCOUNTS), amount(random.integer(1, 999_999))]);
  }
}

/** From one seed, the two ledgers hold the same table. */
export const cleanLedger = (random, rows) => ledger(random, rows, CLEAN);
export const europeanLedger = (random, rows) => ledger(random, rows, EUROPEAN);
