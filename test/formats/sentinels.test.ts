// Numbers that an instrument writes where it has no reading.
import { expect, test } from 'vitest';
import { rolls } from '../kernel/dice.js';
import { prints, refusesCommand, refusesData } from '../support/command.js';
import { outcomeOf } from '../support/library.js';

for (const [marker, cell] of [
  ['-9999', '-9.999E+03'],
  ['-9999', '−9999'],
  ['9999', '+9999'],
  ['9999', '.9999E+04'],
  ['-99', '-0099'],
  ['0', '-0.00'],
  ['100.5', '0.1005e3'],
  ['1e20', '1e+20'],
  ['1e20', '100000000000000000000'],
  ['9.9E37', '+9.90000000E+37'],
  ['-3.4028234663852886e38', '-3.4028234663852886e+38'],
]) {
  prints(
    `--na ${marker} matches ${cell}`,
    `kagg mean,count,missing -v v --na=${marker} --no-output-header`,
    `v\n1\n${cell}\n3e0\n`,
    '2,2,1\n',
  );
}
prints(
  '--na matches a number with an exponent by the decimal mark of its column, and no number near it',
  'kagg count,min -v v --na=-9999 --no-output-header',
  'k;v\na;1,5\nb;-9,999E+03\nc;-9,99900000000000001E+03\n',
  '2,-9999.00000000000001\n',
);
for (const [cell, other] of [
  ['-9,999', '1,500.5'],
  ['-9,999.00', '1,500.5'],
  ["-9'999.0", '1500.5'],
  ['($9,999.00)', '$1,500.50'],
  ['-9.999', '1.500,5'],
  ['-9.999,00 €', '1.500,50 €'],
  ['-9\u00a0999,00', '1500,5'],
]) {
  prints(
    `--na -9999 matches ${cell} beside ${other}`,
    'kagg sum,missing -v v --na=-9999 --no-output-header',
    `k\tv\na\t${other}\nb\t${cell}\n`,
    '1500.5,1\n',
  );
}
prints(
  '--na takes no decimal comma for a mark of thousands',
  'kagg sum -v v --na=-9999 --no-output-header',
  'k;v\na;1,5\nb;-9,999\n',
  '-8.499\n',
);
prints(
  '--na matches no other number of the same digits',
  'kagg count,sum -v v --na=-99,0 --no-output-header',
  'v\n99\n-9.9\n-990\n-909\n-99\n0.5\n0e1\n',
  '5,-1809.4\n',
);
prints(
  '--na takes the point of a JSON number for decimal in any column',
  'kagg sum -v v --na 9999 --decimal comma --to csv --no-output-header',
  '{"v":"1,5"}\n{"v":9.999}\n{"v":"9.999"}\n',
  '11.499\n',
);
prints(
  'takes a last overload for no total',
  `kagg 'count(where v > 1e30)' --no-output-header`,
  'v\n1.02\n9.9E37\n1.05\n1.01\n9.9E37\n',
  '2\n',
);
refusesData('says how to read a detection limit', 'kagg mean -v v', 'v\n1\n<5\n3\n', "replace(v, '<', '')");
refusesCommand(
  'says how to read columns between blanks',
  'kagg mean -v y --columns x,y --no-header',
  '1.0 2.0\n2.0 4.1\n',
  '--from aligned',
);

for (const [reader, cells, sum] of [
  ['number', '5 kg\n-9999 kg\n-9999.0kg\n-99990 kg', '-99985'],
  ['duration', '5s\n-9999 ms\n-9999s\n9999ms', '14.999'],
  ['bytes', '5B\n-9999 kB\n-9999\n9999 B', '10004'],
]) {
  prints(
    `--na matches a number with a unit under ${reader}`,
    `kagg 'sum(${reader}(v)), count(${reader}(v))' --na=-9999 --no-output-header`,
    `v\n${cells}\n`,
    `${sum},2\n`,
  );
}

test('a marker among numbers that are like it is as an empty cell', () =>
  rolls(40, async (dice) => {
    const marker = dice.pick(['999', '-9999', '0', '99.9']);
    const numbers = dice.list(1 + dice.below(3), () => marker.replace(/.$/, dice.pick(['1', '2', '05'])));
    const cells = [numbers[0], ...dice.list(dice.pick([2, 40]), () => dice.pick([marker, ...numbers]))];
    const csvOf = (own) => `k,v\n${own.map((cell, row) => `k${row % 5},${cell}\n`).join('')}`;
    const query = { aggregates: 'sum(v), count(v), last(v), count_distinct(v)', key: 'k', decimal: 'point' };
    const emptied = await outcomeOf(csvOf(cells.map((cell) => (cell === marker ? '' : cell))), query);
    expect(emptied).toMatch(/^k0:/);
    expect(await outcomeOf(csvOf(cells), { ...query, na: [marker] })).toBe(emptied);
  }));
