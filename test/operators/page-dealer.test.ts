import { expect, test } from 'vitest';
import { Dates } from '../../src/columns/dates/dates.js';
import { Numbers } from '../../src/columns/numbers/numbers.js';
import { Texts } from '../../src/columns/texts/texts.js';
import { Truths } from '../../src/columns/truths.js';
import { asTexts } from '../../src/columns/vector.js';
import { WireReader } from '../../src/columns/wire.js';
import { scratch, withScratch } from '../../src/kernel/scratch.js';
import { PageDealer } from '../../src/operators/result/page-dealer.js';
import { readRows } from '../../src/operators/result/pages.js';
import { Grain, NO_ZONE } from '../../src/scalars/dates.js';
import { Decimal } from '../../src/scalars/decimal.js';
import { rolls } from '../kernel/dice.js';

/** What a column has for all its rows or for none changes from batch to batch. */
function batchOf(dice, length) {
  const marksOf = () => (dice.oneIn(2) ? Uint8Array.from({ length }, () => dice.below(3)) : undefined);
  const texts = () => Texts.of(dice.list(length, () => 'é'.repeat(dice.below(40))));
  const numbers = Numbers.missing(length, dice.pick([0, 2, 2, 5]));
  const longest = dice.pick([3, 20, 50]);
  for (let row = 0; row < length; row++) numbers.set(row, Decimal.parse(`1${dice.digits(dice.below(longest))}e-2`));
  const grain = dice.pick([undefined, Grain.Hour]);
  const [nanos, offsets] = [dice.pick([[0], [0], [5], [0, 5]]), dice.pick([[NO_ZONE], [3600], [0, NO_ZONE]])];
  const dates = Dates.from(length, () => ({
    clock: 3600 * dice.below(99),
    nanos: dice.pick(nanos),
    offset: dice.pick(offsets),
    grain,
  }));
  const columns = [texts().typed(marksOf()), numbers, dates, new Truths(marksOf() ?? new Uint8Array(length))];
  const positions = Float64Array.from({ length }, () => dice.below(1000));
  return { rows: { columns, positions, order: dice.oneIn(6) ? undefined : texts() }, marks: marksOf() };
}

function linesOf({ columns, positions, order }, marks) {
  const cells = columns.map((column) => asTexts(column).strings());
  const lineOf = (position, row) => [
    position,
    order?.at(row),
    columns[0].typeAt(row),
    columns[2].nanos[row],
    columns[2].offsets[row],
    marks?.[row] ?? 0,
    ...cells.map((own) => own[row]),
  ];
  return Array.from(positions, (position, row) => lineOf(position, row).join());
}

test('gives each bucket its rows in order, whatever the batches and the flushes', () =>
  rolls(60, (dice) => {
    const count = 1 + dice.below(5);
    const [expected, found] = dice.list(2, () => dice.list(count, () => []));
    const dealer = new PageDealer(count, dice.pick([0, 3, 100]), (bucket, page, rowCount) => {
      const input = new WireReader(page);
      const lines = withScratch(() => linesOf(readRows(input), input.bytes()));
      expect(lines).toHaveLength(rowCount);
      found[bucket].push(...lines);
    });
    for (let batch = 0; batch < 8; batch++) {
      withScratch(() => {
        const buckets = scratch.integers(dice.below(30));
        const { rows, marks } = batchOf(dice, buckets.length);
        linesOf(rows, marks).forEach((line, row) => expected[(buckets[row] = dice.below(count))].push(line));
        dealer.deal(rows, buckets, [marks]);
      });
      if (dice.oneIn(4)) dealer.flush();
    }
    dealer.flush();
    dealer.free();
    expect(found).toEqual(expected);
  }));
