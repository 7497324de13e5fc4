// A batch loses the rows that fail a test, however many those are.
import { expect, test } from 'vitest';
import { Dice } from '../kernel/dice.js';
import { lines, prints, refusesData } from '../support/command.js';
import { write } from '../support/folder.js';
import { evaluate, rowsOf } from '../support/library.js';

const QUERIES = [
  { aggregates: 'count(), sum(x), first(i), last(i), collect(i)', key: 'k, i % 2' },
  { aggregates: 'sum(x * a where b > 50), max(a)', key: 'upper(k)' },
  { aggregates: 'top', n: 2, value: 'x', key: 'k' },
];

function recordsOf(dice) {
  const record = (i) => {
    const a = dice.below(100);
    return { i, k: `k${dice.below(5)}`, a, b: dice.below(100), x: dice.oneIn(9) ? 'word' : dice.below(1000) / 8 };
  };
  return Array.from({ length: 400 }, (_, i) => record(i));
}

const asCsv = (records) => `i,k,a,b,x\n${records.map((record) => `${Object.values(record).join()}\n`).join('')}`;
const asJsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

test('tests that pass any share of the rows give what those rows give alone', async () => {
  for (let seed = 0; seed < 24; seed++) {
    const dice = new Dice(seed);
    const records = recordsOf(dice);
    const [a, b] = dice.list(2, () => dice.pick([3, 40, 90, 100]));
    const [name, print] = dice.pick([
      ['in.csv', asCsv],
      ['in.jsonl', asJsonl],
    ]);
    const query = { ...dice.pick(QUERIES), skipBad: true };
    const passed = records.filter((record) => record.a < a && record.x !== 'word' && record.x > 9 && record.b < b);
    const where = `a < ${a} and x > 9 and b < ${b}`;
    const given = await rowsOf({ ...query, where, files: write(name, print(records)) });
    expect(given).toEqual(await rowsOf({ ...query, files: write(`passed-${name}`, print(passed)) }));
  }
});

const mostlyOther = (last) => `kind,v\n${lines(20, (i) => `note,word ${i}`)}cost,$3\ncost,${last}\nnote,€1\n`;
const COSTS = `kagg sum -v v -w "kind = 'cost'"`;

prints('a cell in a row that fails a test is not read', COSTS, mostlyOther('$4'), 'sum_v\n7\n');
refusesData('a bad cell in a row that passes is refused at its own line', COSTS, mostlyOther('x'), ':23:');
refusesData('so is a second currency', COSTS, mostlyOther('€4'), ':23:');
refusesData(
  'a cell that a test passes over is refused by the aggregate that reaches it',
  `kagg sum -v v -w "kind = 'cost' or v > 100"`,
  `kind,v\n${lines(20, (i) => `note,${i}`)}cost,x\n`,
  ':22:',
);
prints(
  'a bad element leaves its whole record out, though the others pass a test',
  `kagg 'sum(l[].v) as s' -w 'l[].n > 5' --skip-bad`,
  '{"l":[{"n":1},{"n":2},{"n":3},{"n":6,"v":1},{"n":"x"}]}\n{"l":[{"n":7,"v":2},{"n":4},{"n":5}]}\n',
  '{"s":2}\n',
  /left out 1 bad row/,
);

test('a guard that passes any share of the rows gives what its parts give on all of them', async () => {
  const COSTLY = ['upper(k)', 'sqrt(b) + 1', "k ~ '[12]'", 'epoch(86400 * b)', 'b / 7 > 5'];
  for (let seed = 0; seed < 20; seed++) {
    const dice = new Dice(seed);
    const csv = asCsv(recordsOf(dice).map((record) => (dice.oneIn(10) ? { ...record, a: '' } : record))).trim();
    const [guard, first, second] = [`a < ${dice.pick([0, 4, 50, 96, 100])}`, dice.pick(COSTLY), "k ~ '[23]'"];
    const [tests, firsts, seconds] = [
      await evaluate(guard, csv),
      await evaluate(first, csv),
      await evaluate(second, csv),
    ];
    const chosen = await evaluate(`if(${guard}, text(${first}), text(${second}))`, csv);
    expect(chosen).toEqual(tests.map((truth, row) => (truth === 'true' ? firsts : seconds)[row]));
    const joined = (decisive) => (truth, row) => {
      const both = [truth, seconds[row]];
      return both.includes(decisive) ? decisive : both.includes('') ? '' : truth;
    };
    expect(await evaluate(`${guard} and ${second}`, csv)).toEqual(tests.map(joined('false')));
    expect(await evaluate(`${guard} or ${second}`, csv)).toEqual(tests.map(joined('true')));
  }
});

const FACTS = `attr,val\n${lines(30, (i) => `note,word ${i}`)}weight,70\nborn,1990-02-03\nweight,80\nheight,3\n`;
const BY_ATTR = `kagg "mean(val where attr = 'weight') as w, min(date(val) where attr = 'born') as b, sum(if(attr = 'height', ln(val / 3), 0)) as h, sum(val where attr = 'height') as m"`;

prints('each aggregate reads a column only in the rows that it picks', BY_ATTR, FACTS, 'w,b,h,m\n75,1990-02-03,0,3\n');
refusesData('and refuses a bad cell among those at its own line', BY_ATTR, `${FACTS}born,soon\n`, ':36:');

test('a function of a column that has few values gives each row its own result, of its own JSON type', async () => {
  const cells = ['1', '"1"', '2.50', '"b"', 'null', '""', 'true'];
  const own = (i) => `{"i":${i},"x":${cells[(i * i) % cells.length]},"y":${cells[i % cells.length]},"n":${i % 9}}`;
  const key = [
    'i',
    "if(upper(trim(x)) = 'B', 'other', x) as a",
    "if(upper(trim(y)) = 'B', 'other', y) as b",
    'sqrt(n) / 3 as c',
  ];
  const rowsAmong = (count) => rowsOf({ aggregates: 'count()', key, files: write('in.jsonl', lines(count, own)) });
  const [few, many] = [await rowsAmong(63), await rowsAmong(2000)];
  expect(many.map((row) => ({ ...row, i: 0 }))).toEqual(many.map((_, i) => ({ ...few[i % 63], i: 0 })));
});

const SPOILT = `x,k\n${lines(1000, (i) => `${i % 4 === 3 ? 'what' : 1},a`)}`;
const OF_SPOILT = "kagg 'sum(sqrt(trim(x)) / 2) as s'";

refusesData('a repeated value that it cannot read is refused where it first comes', OF_SPOILT, SPOILT, ':5:');
prints('and is a bad row each time', `${OF_SPOILT} --skip-bad`, SPOILT, 's\n375\n', /left out 250 bad rows/);
