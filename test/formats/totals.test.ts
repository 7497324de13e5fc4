import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Texts } from '../../src/columns/texts/texts.js';
import { judgeLaterRows, precedentsOf, visitVerdicts } from '../../src/formats/tabular/totals/past-head.js';
import { Sheet } from '../../src/formats/tabular/totals/sheet.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { rolls } from '../kernel/dice.js';
import { lines, prints, refusesData } from '../support/command.js';
import { write } from '../support/folder.js';
import { sample } from '../support/generators.js';
import { outcomeOf } from '../support/library.js';

const QUERY = { aggregates: 'count(), sum(v)' };

describe.each([
  ['a first row', 'k,v\nTotal,36\na,11\nb,20\nc,5\n'],
  ['a last row with no label', 'k,v\na,11\nb,20\nc,5\n,36\n'],
  ['subtotals', 'k,n,v\nx,a,11\nx,b,20\nx Total,,31\ny,a,5\ny Total,,5\nGrand Total,,36\n'],
  ['subtotals above their rows', 'k,n,v\nx,All,31\nx,a,11\nx,b,20\ny,All,5\ny,a,5\n'],
  ['subtotals with no label', 'k,n,v\nx,a,11\nx,b,20\n,,31\ny,a,5\n,,5\n,,36\n'],
  ['a total below a rule', 'k,v\na,11\nb,20\nc,5\n----,----\nTotal,36\n'],
  ['a total of some of the rows', 'k,v\na,11\nb,20\nTotal costs,31\nc,5\n'],
  ['a total and a mean', 'k,v\na,11\nb,20\nc,5\nSumme,36\nAverage,12\n'],
  ['a total among dates', 'day,v\n2024-01-01,11\nTOTAL,900\n2024-01-02,20\n2024-01-03,5\n'],
  ['a total of rounded figures', 'k,w,v\nTotal,1001,40\na,333,11\nb,333,20\nc,334,5\n'],
  ['subtotals that keep the name of their group', 'k,n,v\nx,a,11\nx,b,17\nx,,28\ny,a,5\ny,b,3\ny,,8\n', '4:36'],
  ['subtotals marked by stars', 'k,v\na,11\nb,17\n* x,28\nc,5\nd,3\n* y,8\n** all,36\n', '4:36'],
  [
    'subtotals starred in a column of their own',
    'l,account,n,v\n,40,a,11\n,40,b,17\n*,40,,28\n,41,c,5\n,41,d,3\n*,41,,8\n**,,,36\n',
    '4:36',
  ],
  [
    'subtotals that only the grand total shows',
    'k,n,v\n40,a,11\n40,b,17\n*40,,28\n41,c,5\n41,d,3\n*41,,8\n**,,36\n',
    '4:36',
  ],
  [
    'a total that shares a figure with the last row',
    'k,v,w\nService total,31,2\n2024-01-01,11,\n2024-02-01,20,2\n',
    '2:31',
  ],
  [
    'a closing balance of mixed signs',
    'k,v\nOpening,500\nRent,-150.5\nSale,220.35\nPay,-270.15\nClosing,299.7\n',
    '4:299.7',
  ],
  ['a closing balance of few digits', 'k,v\nOpening balance,1000\na,-40\nb,-10\nc,25\nClosing balance,975\n', '4:975'],
  ['a total below an income', 'k,v\nSalary,3000\nOperating income,500\nInterest,40\nTotal,3540\n', '3:3540'],
  ['a total whose figure comes first', 'v,k\n11,a\n20,b\n5,c\n36,\n'],
  [
    'a total beside mean times',
    'k,v,wait,talk\na,11,0:00:31,0:04:10\nb,20,0:01:12,0:07:45\nc,5,0:00:50,0:03:05\nAll,36,0:00:55,0:05:50\n',
  ],
  ['a total beside other means', 'k,v,p50,p99\nTotal,36,12ms,80ms\na,11,10ms,70ms\nb,20,14ms,90ms\nc,5,9ms,60ms\n'],
  ['a total of rounded sizes', 'k,w,v\nTotal,2.0G,\na,1.2G,11\nb,500M,20\nc,340M,5\n'],
  ['a total of rounded figures with a unit', 'k,w,v\nTotal,100.0 GB,\na,33.3 GB,11\nb,33.3 GB,20\nc,33.3 GB,5\n'],
  ['a total of one and two', 'k,v,rate\na,1,4.5\nb,2,3.1\nAll,3,3.6\n', '2:3'],
  ['a mean and the extremes', 'k,v\na,11\nb,20\nc,5\nAverage,12\nMax,20\nMin,5\n'],
  ['a mean and its spread', 'k,v\na,11\nb,20\nc,5\nMean,12\nStd. Dev.,7.5\n'],
  ['a mean of rows with a zero', 'k,v\na,25\nb,0\nc,11\nAverage:,12\n'],
  ['a mean in another language', 'k,v\na,11\nb,20\nc,5\nDurchschn.:,12\n'],
  ['a last row that has a currency and no name', 'c,k,v\nEUR,a,11\nEUR,b,20\nEUR,c,5\nEUR,,36\n'],
  ['a last row with a dash for its name', 'k,v\na,11\nb,20\nc,5\n-,36\n'],
  ['the sum of four rows in one column', 'v\n10\n25\n40\n17\n92\n', '4:92'],
  ['a total of both sexes', 'k,v\nBoth sexes,30\nMale,10\nFemale,20\n', '2:30'],
  ['a first total of rounded rows', 'k,v\nTotal,1000\na,400\nb,295\nc,300\n', '3:995'],
  ['what is due after a discount', 'k,v\na,11\nb,20\nSubtotal,31\nDiscount,5\nTotal due,26\n'],
  ['a first row that is the sum of many', 'k,v\nAustralia,76\na,12\nb,12\nc,12\nd,12\ne,12\nf,12\ng,2\nh,2\n', '8:76'],
  ['an outline', 'p,k,v\nWeb,,31\n,a,11\n,b,20\nOps,,12\n,c,5\n,d,7\n', '4:43'],
  ['a mean above a total with no label', 'k,v\na,11\nb,20\nc,5\nLeague Average,12\n,36\n'],
  ['a closing balance', 'd,k,v\n2024-01-05,a,11\n2024-01-06,b,20\n2024-01-09,c,5\nClosing balance,,4036\n'],
  ['an opening balance', 'd,k,v\nOpening balance,,4000\n2024-01-05,a,11\n2024-01-06,b,20\n2024-01-09,c,5\n'],
  ['a dated balance', 'd,k,v\n05/01/2024,a,11\n06/01/2024,b,20\n19/01/2024,c,5\nSolde au 31/01/2024,,4036\n'],
  ['subtotals with no figures', 'k,v\na,11\nb,20\nSubtotal,\nc,5\nSubtotal,\nTotal,36\n'],
  ['a total among statistics', 'k,v\na,11\nb,20\nc,5\nMin,5\nMax,20\nTotal,36\nAverage,12\n'],
  ['a mean below a man called Max', 'k,v\na,11\nb,20\nMax Weber,5\nAverage,12\n'],
  ['the extremes alone', 'k,v\na,11\nb,20\nc,5\nLowest,5\nHighest,20\n'],
  ['the mean of a class', 'k,v\na,11\nb,20\nc,5\nClass average,12\n'],
  ['a balance after a subtotal', 'k,v\na,11\nb,20\nSubtotal,31\nTax,5\nAmount due,36\n'],
  ['a small sum below a blank line', 'v\r\n11\r\n20\r\n5\r\n\r\n36\r\n'],
  ['a small sum below a rule', 'v\n11\n20\n5\n----\n36\n'],
  ['a year to date', 'k,v\nJan,11\nFeb,20\nMar,5\nYTD,36\n'],
  ['a count of the rows', 'k,v\na,11\nb,20\nc,5\nTotal records,3\n'],
  ['a trailer record', 'k,n,v\nD,x,11\nD,y,20\nD,z,5\nT,3,36\n'],
  ['a total that is short of cells', 'k,n,v\na,x,11\nb,y,20\nc,z,5\nTotal,36\n'],
])('%s', (_, text, answer = '3:36') => {
  test('is refused, naming the flag', async () => {
    expect(await outcomeOf(text, QUERY)).toMatch(/refused.*--total-rows drop/);
  });
  test('is dropped at any partitioning', async () => {
    for (const partitions of [1, 5])
      expect(await outcomeOf(text, { ...QUERY, totalRows: 'drop', partitions })).toBe(answer);
  });
});

test.each([
  ['a firm called Total', 'k,v\nShell,5\nTotal,9\nBP,2\n', '3:16'],
  ['a firm called New Balance', 'd,k,v\n2024-01-05,New Balance,900\n2024-01-06,b,9\n2024-01-09,,2\n', '3:911'],
  ['an unpaid invoice', 'k,d,v\na,2024-01-05,9\nb,Balance due,30\nc,2024-01-09,2\nd,2024-01-19,5\n', '4:46'],
  ['titles that start as totals do', 'k,v\nTotal Recall,5\nAll of Me,9\nMax,2\n', '3:16'],
  ['a small number that happens to be a sum', 'k,v\na,1\nb,2\nc,3\nd,6\n', '4:12'],
  ['such a number where blank lines part all rows', 'v\n\n10\n\n20\n\n30\n', '3:60'],
  ['such a number times a price', 'k,n,v\na,5,62.50\nb,1,12.50\nc,2,25.00\nd,2,25.00\n', '4:125'],
  ['priorities, in their order', 'k,v\nHigh,3\nMedium,1\nLow,5\nLowest,1\nLowest,8\nLowest,1\n', '6:19'],
  ['ratings that end in a chance mean', 'k,v\nAbove average,10\nGood,20\nPoor,30\nAverage,20\nLow,4\n', '5:84'],
  ['a team whose name starts with Mean', 'k,v\na,7\nb,8\nc,9\nMean Machine,8\n', '4:32'],
  ['people called Min and Max', 'k,v\na,11\nb,20\nc,5\nMin,7\nMax,20\n', '5:63'],
  ['a missing number beside a chance sum', 'w,v\n1,6\n2,3\n9,\n,9\n', '4:18'],
  ['a last row with no name', 'k,v\na,1\nb,2\n,4\n', '3:7'],
  ['a last row with a number and no name', 'v,k\n1,a\n2,b\n3,\n', '3:6'],
  ['a metric that is not the count of the rows', 'k,v\nfiles,7\nbytes,90\nrows,40\n', '3:137'],
  ['a charge that is refunded and made again', 'k,v\na,19.99\nb,7\nc,-7\nd,19.99\n', '4:39.98'],
  ['a label in the third of some numbered rows', 'id,k,v\n1,Soup,5\n2,Rice,7\n3,Dim Sum,40\n4,Tea,3\n', '4:55'],
  ['a product whose price is a chance sum', 'k,price,v,stock\nPaste Total,12,40,310\nb,5,33,120\nc,7,21,95\n', '3:94'],
  ['a time of day that is a chance sum', 'k,start,v\na,04:00,12\nb,05:00,18\nOverall,09:00,25\n', '3:55'],
  ['a ranking whose top is the sum of the rest', 'k,v\nRent,1200\na,400\nb,350\nc,250\nd,150\ne,50\n', '6:2400'],
  ['a named last row with a blank and a chance sum', 'k,dept,v\nAnn,IT,1\nBo,HR,1\nCy,IT,1\nDi,,3\n', '4:6'],
  ['a rating of few votes', 'k,v\nExcellent,5\nVery good,0\nGood,1\nAverage,2\n', '4:8'],
  ['a last size that is called all', 'k,n,v\n36,red,50\n38,blue,90\n40,red,40\nAll sizes,,5\n', '4:185'],
  ['a last group of one row', 'k,n,v\na,1,1\na,1,2\nb,2,3\n', '3:6'],
  ['a last row with no figure', 'k,v\nAda,1\nBo,2\nCy van der Berg,\n', '3:3'],
])('reads %s as data, even where totals are dropped', async (_, text, answer) => {
  expect(await outcomeOf(text, QUERY)).toBe(answer);
  expect(await outcomeOf(text, { ...QUERY, totalRows: 'drop' })).toBe(answer);
});

test.each([
  ['clocks', 'k,v\nTotal,4:15:00\na,1:00:00\nb,0:30:00\nc,2:45:00\n', 'duration', '15300'],
  ['times in several units', 'k,v\na,1h\nb,1h30m\nSubtotal,2h30m\nc,1h45m\n', 'duration', '15300'],
  ['clocks, with no label', 'k,v\na,1:00:00\nb,0:30:00\nc,2:45:00\n,4:15:00\n', 'duration', '15300'],
  ['sizes', 'k,v\nTotal,2K\na,512\nb,1.5K\n', 'bytes', '2048'],
])('sees a total of %s', async (_, text, reader, answer) => {
  const query = { aggregates: `sum(${reader}(v))` };
  expect(await outcomeOf(text, query)).toMatch(/refused.*--total-rows drop/);
  expect(await outcomeOf(text, { ...query, totalRows: 'drop' })).toBe(answer);
});

test('refuses a closing balance to a query that goes by its date', async () => {
  const text =
    'day,what,v\n2024-03-02,Rent,500\n2024-03-15,Fuel,40.15\n2024-04-02,Rent,500\n2024-04-30,Closing,1040.15\n';
  expect(await outcomeOf(text, { ...QUERY, key: 'month(day)' })).toMatch(/refused.*--total-rows drop/);
  expect(await outcomeOf(text, { ...QUERY, where: 'what != "Closing"' })).toBe('3:1040.15');
});

describe('totals that are a category', () => {
  const text = 'sex,year,v\nTotal,2020,30\nTotal,2021,33\nf,2020,10\nf,2021,11\nm,2020,20\nm,2021,22\n';
  test.each([
    [{ key: 'year' }, /--total-rows/],
    [{ key: 'sex' }, /^Total:2:63 f/],
    [{ where: 'sex != "Total"' }, /^4:63$/],
    [{ totalRows: 'keep' }, /^6:126$/],
  ])('with %j', async (options, outcome) => expect(await outcomeOf(text, { ...QUERY, ...options })).toMatch(outcome));
});

test('does not pretend to drop totals from JSON', async () => {
  const files = [write('in.jsonl', '{"k":"a","v":1}\n{"k":"(total)","v":1}\n')];
  expect(await outcomeOf('', { ...QUERY, files, totalRows: 'drop' })).toMatch(/^refused.*--where/);
});

test('drops the subtotals of a rollup', async () => {
  const text = 'k,n,v\nx,a,11\nx,b,20\nx,NULL,31\ny,a,2\ny,b,3\ny,NULL,5\nNULL,NULL,36\n';
  expect(await outcomeOf(text, QUERY)).toMatch('--total-rows');
  expect(await outcomeOf(text, { ...QUERY, totalRows: 'drop' })).toBe('4:36');
});

describe.each([
  ['rollup', ['x,,31', 'y,,12', ',,43']],
  ['cube', ['x,,31', 'y,,12', ',a,15', ',b,28', ',,43']],
])('a %s in any order', (_, totals) => {
  const rows = ['x,a,11', 'x,b,20', 'y,a,4', 'y,b,8', ...totals];
  test.each(sample(fc.shuffledSubarray(rows, { minLength: rows.length }), 12).map((order) => order.join(' ')))(
    '%s',
    async (order) => {
      const text = `k,n,v\n${order.replaceAll(' ', '\n')}\n`;
      expect(await outcomeOf(text, QUERY)).toMatch('--total-rows drop');
      expect(await outcomeOf(text, { ...QUERY, totalRows: 'drop' })).toBe('4:43');
    },
  );
});

test('knows a rollup by one column of sums, and takes no chance fit for one', async () => {
  const rollup = 'k,n,v,most\nx,a,11,7\n,,43,9\ny,,12,5\ny,a,12,5\nx,,31,9\nx,b,20,9\n';
  expect(await outcomeOf(rollup, { ...QUERY, totalRows: 'drop' })).toBe('3:43');
  expect(await outcomeOf('k,n,v\nx,a,4\nx,b,4\nx,,3\n,,17\ny,a,4\ny,b,3\nz,a,2\n', QUERY)).toBe('7:37');
});

test('offers no flag that would leave in subtotals with no label', async () => {
  const text = 'k,v\nEast,3\na,1\nb,2\nWest,9\na,4\nc,5\nGrand Total,12\n';
  for (const totalRows of [undefined, 'drop'])
    expect(await outcomeOf(text, { ...QUERY, totalRows })).toMatch(/^refused(?!.*(drop|--footer)).*subtotals/);
});

test('offers no --footer, which would take a row from each, for a total in one of several files', async () => {
  const files = [write('1.csv', 'k,v\na,1\nb,2\n'), write('2.csv', 'k,v\na,1\nb,2\nTotal,3\n')];
  expect(await outcomeOf('', { ...QUERY, files })).toMatch(/^refused(?!.*--footer).*--total-rows drop/);
});

test('refuses a note below the table only where it would count', async () => {
  const text = 'k,v\na,1\nb,2\nSource: the office,\n';
  expect(await outcomeOf(text, QUERY)).toMatch(/refused.*--footer 1/);
  expect(await outcomeOf(text, { aggregates: 'sum(v)' })).toBe('3');
});

describe('past the head', () => {
  const rows = (group) => lines(12_000, (i) => `${group},${'x'.repeat(90)}${i},2`);
  const TOTALS = { partitions: 7, threads: 1, totalRows: 'drop' };
  test.each([
    ['subtotals', `${rows('a')}a Total,,24000\n${rows('b')}b Total,,24000\nGrand Total,,48000\n`, 24_003],
    ['a first row', `Total,,48000\n${rows('a')}${rows('b')}`, 2],
    ['a last row with no label', `${rows('a')}${rows('b')},,48000\n`, 24_002],
  ])('refuses or drops %s', async (_, body, line) => {
    expect(await outcomeOf(`k,n,v\n${body}`, QUERY)).toMatch(new RegExp(`in.csv:${line}: .*--total-rows drop`));
    expect(await outcomeOf(`k,n,v\n${body}`, { ...QUERY, ...TOTALS })).toBe('24000:48000');
  });

  test.each(['', 'NULL'])('refuses or drops the subtotals of a rollup that writes %j for a name', async (none) => {
    const group = (g) => `${lines(40, (i) => `g${g},${'x'.repeat(90)}${i},2`)}g${g},${none},80`;
    const text = `k,n,v\n${lines(600, group)}${none},${none},48000\n`;
    expect(await outcomeOf(text, QUERY)).toMatch(/in.csv:42: .*--total-rows drop/);
    expect(await outcomeOf(text, { ...QUERY, ...TOTALS })).toBe('24000:48000');
  });

  test('refuses a count of the rows', async () => {
    expect(await outcomeOf(`k,n,v\n${rows('a')}Records,x,12000\n`, QUERY)).toMatch(/in.csv:12002: .*--footer 1/);
  });

  test('keeps a firm called Total', async () => {
    expect(await outcomeOf(`k,n,v\n${rows('a')}Total,oil,5\nz,x,1\n`, { ...QUERY, ...TOTALS })).toBe('12002:24006');
  });
});

prints(
  'drops its own totals, and counts them',
  "kagg 'mean(v) as v' -k r,p --totals | kagg sum -v v --total-rows drop",
  'r,p,v\nn,a,1\nn,b,2\ns,a,4\n',
  'sum_v\n7\n',
  /left out 3 rows of totals/,
);

refusesData(
  "sar's average is found beside the word all",
  'kagg count,sum -v u',
  'time,CPU,u\n12:10,all,1\n12:20,all,3\n12:30,all,8\nAverage:,all,4\n',
  'mean of the other rows',
);
refusesData(
  'but beside another statistic that word is the label',
  'kagg sum -v v',
  'stat,grp,v\nCount,a,10\nCount,b,25\nCount,c,7\nCount,All,42\n',
  'Count,All,42',
);

test.each(['Zusammen', 'Ensemble'])('a row labelled %s is a total', async (label) => {
  const text = `k;v\na;32900\nb;35100\n${label};68000\n`;
  expect(await outcomeOf(text, { aggregates: 'sum(v)', totalRows: 'drop' })).toBe('68000');
});

prints(
  'takes no large figure for the sum of its twin and some small ones',
  'kagg sum -v bytes',
  'name,bytes\ndisk.img,107374182400\na.txt,12\ncopy.img,107374182400\nc.txt,30\n',
  'sum_bytes\n214748364842\n',
);
refusesData('knows a total in Arabic', 'kagg sum -v v', 'k,v\na,100\nb,250\nالمجموع,350\n', 'total');

test('takes no table with a name that is often blank for one with subtotals', async () => {
  const row = fc.tuple(fc.constantFrom('', '', 'GIFT'), fc.integer({ min: 1, max: 5 }), fc.integer({ min: 0, max: 3 }));
  for (const rows of fc.sample(fc.array(row, { minLength: 30, maxLength: 60 }), { numRuns: 30, seed: 1 }))
    expect(await outcomeOf(`coupon,v,items\n${rows.join('\n')}\n`, { aggregates: 'count()' })).toBe(`${rows.length}`);
});
prints(
  'takes no size of whole blocks for the sum of three',
  'kagg sum -v v',
  'file,v\na.db,12288\nb.db,4096\nc.db,4096\nd.db,4096\n',
  'sum_v\n24576\n',
);
test.each([
  ['that outnumber the rows', 'k,v\na,10\nb,20\n,30\n,30\nc,40\nd,5\n,45\n,45\n,75\n', 75],
  ['of which one is rounded', 'k,v\na,101\nb,202\n,303\nc,110\nd,220\n,330\ne,150\nf,250\n,401\n', 1033],
  ['that keep a name and come first', 'r,k,v\nN,,330\nN,a,110\nN,b,220\nS,,420\nS,a,150\nS,b,270\n', 750],
  ['of which one has a single row', 'k,v\na,150\nb,798\n,948\nc,221\n,221\n', 1169],
])('drops unlabelled subtotals %s', async (_, text, sum) => {
  expect(await outcomeOf(text, { aggregates: 'sum(v)' })).toMatch(/total/);
  expect(await outcomeOf(text, { aggregates: 'sum(v)', totalRows: 'drop' })).toBe(`${sum}`);
});
test('drops a subtotal whose group runs past the head', async () => {
  const text = `k,v\n${lines(40_000, (i) => `,${2 * (100 + (i % 90))}\n${`${'x'.repeat(9)},${100 + (i % 90)}\n`.repeat(2).trim()}`)}`;
  expect(await outcomeOf(text, { aggregates: 'count()', totalRows: 'drop' })).toBe('80000');
});
prints(
  'takes rows that say what they are for data, to a query that groups by that',
  'kagg sum -v v -k type',
  'invoice,type,v\nA2,charge,467\nA6,charge,204\n,payment,671\nA8,charge,585\n,payment,585\n',
  'type,sum_v\ncharge,1256\npayment,1256\n',
);

refusesData('finds a count below a list', 'kagg count', 'name\nAnn\nBob\nCy\nTotal: 3\n', '--footer 1');

describe('a total of more rows than its input has', () => {
  const rows = lines(30, (row) => `/${row},${10 + row}`);
  const pages = { a: `page,views\nTotal,1470\n${rows}`, b: `page,views\n${rows}` };
  refusesData('is refused on the first of several pages', 'kagg sum -v views a b', pages, '--total-rows drop');
  prints('is dropped there', 'kagg sum -v views a b --total-rows drop', pages, 'sum_views\n1470\n', 'left out 1 row');
  refusesData('is refused above a report that is cut off', 'kagg sum a', pages, 'a total');

  const ranked = `firm,country,v\nTotal,FR,900\n${lines(25, (row) => `firm ${row},UK,10`)}`;
  prints('is not a row that is named as fully as the others', 'kagg sum -v v', ranked, 'sum_v\n1150\n');

  const firms = { a: 'firm,v\nShell,10\nBP,20\n', b: 'firm,v\nTotal,60\nShell,25\nBP,20\n' };
  prints('is not the largest of a few firms', 'kagg sum -v v a b', firms, 'sum_v\n135\n');
});

test('judges rows that look alike as it would each of them', () =>
  rolls(40, (dice) =>
    withScratch(() => {
      const cells = (row) => [
        dice.pick([`R${row >> 3}`, `R${row >> 3}`, '', 'NULL', '** R']),
        dice.oneIn(3) ? dice.pick(['Total', 'Subtotal', 'East Total', 'All ages', 'Average', '']) : `item ${row}`,
        dice.pick([`${row}`, `${row}`, '0', '', '1000000']),
        dice.pick(['1:30:00', '0', '']),
      ];
      const sheetOf = (rows) => new Sheet(rows[0].map((_, column) => Texts.of(rows.map((row) => row[column]))));
      const head = sheetOf(
        Array.from({ length: 40 }, (_, row) => (row < 30 ? ['R', 'pen', '7', '0:10:00'] : cells(row))),
      );
      const known = precedentsOf(head, dice.oneIn(2) ? [{ row: 35 }, { row: 39 }] : []);
      const later = Array.from({ length: 500 }, (_, row) => cells(row));
      const verdicts = [];
      visitVerdicts(sheetOf(later), known, (row, verdict) => verdicts.push([row, verdict]));
      expect(verdicts).toEqual(judgeLaterRows(sheetOf(later), known).map(({ row, verdict }) => [row, verdict]));
    }),
  ));

for (const flag of ['', '--total-rows drop'])
  refusesData(
    `refuses levels that have no label below a first total ${flag}`,
    `kagg sum -v v ${flag}`,
    'k,v\nTotal,870\nEurope,388\nDE,137\nFR,251\nAsia,482\nJP,409\nKR,73\n',
    'subtotals that have no label',
  );

for (const flag of ['--footer 1', '--total-rows drop'])
  refusesData(
    `refuses the subtotal of a group that is longer than the head under ${flag}`,
    `kagg sum -v v ${flag}`,
    `k,n,v\n${lines(90_000, (row) => `east,item${row},1`)}east,,90000\n,,90000\n`,
    'east,,90000',
  );

describe('a closing row that is not all sums', () => {
  const orders = lines(100_000, (index) => `${500_000 + index},north,7`);
  for (const [name, rows, cause] of [
    ['a count beside the sum', '1,a,5\n2,b,7\n3,c,11\n4,c,13\n4,,36\n', 'is the sum of the other rows'],
    ['the same past the head', `${orders}100000,,700000\n`, 'more than all those of the head'],
    ['nearly the sum', 'a,x,500\nb,y,700\nc,z,1500\n,,2690\n', 'nearly the sum'],
    ['a balance above another', 'a,x,-5\nb,y,21\nc,Closing balance,116\nd,Opening balance,100\n', 'closing balance'],
  ])
    refusesData(`is refused with ${name}`, "kagg 'sum(v)'", `id,k,v\n${rows}`, cause);
  prints('is data far from the sum', "kagg 'sum(v)'", 'k,v\na,500\nb,700\nc,1500\n,2500\n', 'sum_v\n5200\n');
});

prints(
  'Average is a rating where several rows have it',
  "kagg 'sum(score)'",
  'name,rating,score\nPat,Average,4\nEve,Average,5\nAl,Good,3\nBo,Good,4\n',
  'sum_score\n16\n',
);
