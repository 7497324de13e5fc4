import { describe, expect, test } from 'vitest';
import { lines, prints, refusesCommand, refusesData } from '../support/command.js';
import { outcomeOf } from '../support/library.js';

const COUNT = { aggregates: 'count()' };
const SUM = { aggregates: 'sum(v)' };

test.each([
  ['with blank columns at its right', 'Stock,,,\nk,v,,\na,1,,\nb,4,,\n'],
  ['of dates', 'Stock\n\nk;v;2024-01-01\na;1;2\nb;4;5\n'],
  ['with a name that is a missing marker', 'Stock,,\n,,\nk,NA,v\na,2,1\nb,5,4\n'],
  ['with unnamed columns', 'Stock\n\n,,v,w\na,x,1,2\nb,y,4,5\n'],
  ['of one column', 'Stock report\n\nv\n1\n4\n'],
  [
    'where titles outnumber the rows',
    'Bank\nAccount;12\nFrom;2024-01-01\nOwner;Me\n\nid;k;n;v\n1;a;x;1,5\n2;b;y;3,5\n',
  ],
  ['with a quotation in it', '"Final" figures\nk,v\na,1\nb,4\n'],
  ['that is as wide', '# made by a tool, release 2\nk,v\na,1\nb,4\n'],
  ['of a hundred comments', `${lines(100, (i) => `##field=<ID=${i},size=9>`)}k\tv\na\t1\nb\t4\n`],
])('finds a header below a title %s', async (_, text) => {
  expect(await outcomeOf(text, { aggregates: 'count(), sum(v)' })).toBe('2:5');
});

test.each([
  ['a double-spaced table', 'k,v\n\na,soon\n\nb,1\n\nc,2\n'],
  ['a double-spaced column', 'v\n\nsoon\n\n1\n\n2\n'],
  ['a column with a semicolon in one cell', 'my note\na;b\nc\nd\n'],
  ['a column of lists', 'tags\nred;blue\nold;new\nbig;small\n'],
  ['a column that starts with a missing value', 'v\n\nNA\n1\n2\n'],
  ['a column with decimal commas', 'v\n\n1,5\n2,5\n3,5\n'],
  ['a table whose first row has a word for a number', 'path,status\n/a,timeout\n/b,200\n/c,404\n'],
  ['a table of text', 'Country,Capital\nPeru,Lima\nCuba,Havana\nMali,Bamako\n'],
  ['a table with blanks between its cells', 'popul vote\n0 7\n190 1\n31 1\n'],
  ['a table headed by years', 'Peru,2019,2020\na,1,2\nb,3,4\nc,9,9\n'],
  ['a table with a rule under its header', 'k,v\n---,---\na,1\nb,2\nc,2\n'],
  ['a table that starts with ratings in order', 'a,b,c,d\n1,2,3,4\n5,4,4,2\n3,3,3,3\n'],
  ['a table that starts with no source', 'source,medium\n(direct),(none)\nbing,cpc\nmail,link\n'],
  ['a table with dates in its first row alone', 'task,start,end\nA,2024-01-01,2024-02-01\nB,,\nC,,\n'],
  ['a table with row names', 'mpg\tcyl\nFiat\t30\t4\nVolvo\t21\t4\nLotus\t30\t8\n'],
])('counts the rows of %s', async (_, text) => {
  expect(await outcomeOf(text, COUNT)).toBe('3');
});

describe.each([
  ['a list of words', 'GET\nPOST\nGET\n'],
  ['a list of names', 'Ada\nBo\nCy\n'],
  ['a table of text', '10.1.1.1,PUT,/x\n10.1.1.2,GET,/y\n10.1.1.3,GET,/z\n'],
  ['a table of names and roles', 'Ada,Teacher\nBo,Nurse\nCy,Driver\n'],
  ['a table of numbers', '1,2,3\n4,5,6\n7,8,8\n'],
  ['a table with a year in its first row', 'a,2000\nb,15\nc,7\n'],
  ['a table of ranges', 'chr1,2000,2010\nchr1,5000,5100\nchr2,7000,7100\n'],
  ['a table of ratings', '1,2,3,4\n5,4,4,2\n3,3,3,3\n'],
  ['a table with a word in its first row', '/a,timeout\n/b,200\n/c,404\n'],
])('%s with no header', (_, text) => {
  test.each([COUNT, { aggregates: 'count(), count($1)' }])(
    'is refused, and read by the flags, for %j',
    async (query) => {
      expect(await outcomeOf(text, query)).toMatch(/refused.*--no-header.*--header-rows 1/);
      expect(await outcomeOf(text, { ...query, header: false })).toMatch(/^3/);
      expect(await outcomeOf(text, { ...query, headerRows: 1 })).toMatch(/^2/);
    },
  );
});

test('refuses a query by position where only years speak for a header', async () => {
  expect(await outcomeOf('Ann,2000,2010\nBo,5000,5100\n', { aggregates: 'sum($2)' })).toMatch(/refused.*--no-header/);
});

test('takes a row that equals the header of one column for a value', async () => {
  expect(await outcomeOf('word\nword\nof\n', { ...COUNT, key: 'word' })).toBe('word:1 of:1');
});

test.each([
  ['units in brackets', 'k;v\n;[m]\na;1\nb;4\n', 2],
  ['plain units', 'k,v,w\n,kg,hPa\na,1,2\nb,4,2\n', 2],
  ['questions and ids', 'k,v\nWhich team?,How many?\nq1,q2\na,1\nb,4\n', 3],
  ['more names', 'k,v\nNombre,Edad\nAna,1\nLuz,4\n', 2],
  ['column numbers', 'k,v,w\n1,2,3\na,1,2\nb,4,2\n', 2],
  ['a scale', 'k,v,w,x,y\n,1,2,3,4\na,1,0,7,2\nb,4,2,0,9\n', 2],
  ['column numbers in brackets', 'k,v,w\n(1),(2),(3)\na,1,2\nb,4,2\n', 2],
  ['formats', 'k\tw\tv\n5s\t20d\t14n\na\t2024-01-01\t1\nb\t2024-01-02\t4\n', 2],
])('refuses %s under the header, whatever is read, and names the flag', async (_, text, headerRows) => {
  expect(await outcomeOf(text, { ...COUNT, key: 'k' })).toContain(`--header-rows ${headerRows} passes over it`);
  expect(await outcomeOf(text, { ...SUM, headerRows })).toBe('5');
});

test('takes a first row of five stars for data', async () => {
  expect(await outcomeOf('food,service\n*****,*****\n***,****\n', { aggregates: 'count', key: ['food'] })).toBe(
    '*****:1 ***:1',
  );
});

test('passes over a filter line that names the first column, above numbered columns', async () => {
  const text = 'Store,All,,\n,,,\nStore,1,2,3\nN,5,2,4\nS,3,4,9\n';
  expect(await outcomeOf(text, { aggregates: 'count', key: ['Store'] })).toBe('N:1 S:1');
});

test("takes no survey's first response for the header, though its ticks repeat the names", async () => {
  const text =
    'Collector ID,Start Date,Which do you use?,,\n,,Excel,R,Price\n41,2024-03-14,Excel,R,5\n42,2024-03-14,Excel,,2\n43,2024-03-15,,R,\n';
  expect(await outcomeOf(text, { aggregates: 'count', value: ['Excel'] })).toBe('2');
});

test('leaves the column of row names unnamed', async () => {
  expect(await outcomeOf('"k","v"\n"1","a",1\n"2","a",4\n', { ...SUM, key: ['c1', 'k'] })).toBe('1:a:1 2:a:4');
});

test.each(['k,v\na,1,200\nb,2,300\n', 'k,v\nLee, Ann,1\nFox, Bo,2\n', 'k\tv\na\tx\t1\na\ty\t2\n'])(
  'takes no cell that holds the delimiter for a row name: %j',
  async (text) => expect(await outcomeOf(text, SUM)).toMatch('refused: '),
);

test('refuses units that are repeated with the header', async () => {
  const text = 'k,v\n,kg\na,1\n'.repeat(2);
  expect(await outcomeOf(text, { ...COUNT, headerRows: 2 })).toMatch(/in.csv:5: .*repeated/);
});

test('refuses a note that is as wide as the table', async () => {
  expect(await outcomeOf('made by a tool, release 2\nsku,amt\na,1\nb,2\n', COUNT)).toContain('--skip 1');
});

test('refuses types under the header of a table of text', async () => {
  expect(await outcomeOf('name,city\nstring,string\nAda,Oslo\nBo,Lund\n', COUNT)).toContain('--header-rows 2');
});

test('offers --skip, and not a wrong header, for notes that have values', async () => {
  const outcome = await outcomeOf('Report,2024\nk,v\na,1\nb,2\n', COUNT);
  expect(outcome).toMatch(/^refused(?!.*--header-rows).*--skip 1 takes/);
});

test('refuses a second table', async () => {
  expect(await outcomeOf('k,v\na,1\nb,2\n\ncity,size\nx,100\ny,200\n', COUNT)).toMatch(/another table.*--skip 4/);
});

prints(
  'says what it decided, and why',
  'kagg describe -o /dev/null',
  'Stock\n\nk;v\na;1,5\nb;2\n',
  '',
  /semicolon-separated \(.+\); 2 columns; 1 title row \(.+\); a header on line 3 \(.+\); decimal comma \(its cells show it\)/,
);

refusesData(
  'refuses the header in another order',
  'kagg count',
  'k,v\na,10\nb,20\nv,k\n1,a\n',
  'stdin:4',
  'another order',
);
refusesData(
  'names it further down, where a name is read as a number',
  'kagg sum -v a',
  `a,b\n${'1,10\n'.repeat(5000)}b,a\n30,3\n`,
  'another order',
);

refusesData(
  "a survey's second row of names is no respondent",
  'kagg count -k Q1',
  'ID,Date,Q1\n,,Response\n101,2024-01-15,Yes\n102,2024-01-16,No\n',
  '--header-rows 2',
);

describe("pandas' two levels of column names", () => {
  const frame = ',sales,cost\nyear,2020,2020\ncity,,\nA,1,2\nB,3,4\n';
  refusesData('are refused though the second has numbers', 'kagg sum -v sales', frame, '--header-rows 3');
  prints('are not any frame with an empty row', 'kagg sum -v a', ',a,b\nx,1,2\ny,,\nz,3,4\nw,1,1\n', 'sum_a\n5\n');
});
refusesData(
  'finds a second table that has one column of numbers',
  'kagg count',
  'region,sales\nN,1\nS,2\n\nstaff,salary\nCy,10\nDi,20\n',
  'another table',
);
for (const row of [',2023,2023', ',$000,$000'])
  refusesData(`takes ${row} for no data`, 'kagg sum -v a', `k,a,b\n${row}\nN,54,468\nS,80,353\n`, '--header-rows 2');
refusesData('finds a note of two cells', 'kagg count', 'k,v,w\na,1,2\nb,3,4\nSource:,ONS,\n', '--footer 1');
refusesData(
  'counts the heading of notes among them',
  'kagg count',
  'id,v\n1,4\n2,9\nNotes,\nSource: ONS,\n',
  '--footer 2',
);
refusesData(
  'takes no block of captions for the table',
  'kagg count',
  'From:,2024-01-01\nAccount:,12345\nid,v\n1001,270\n1002,224\n1003,180\n',
  '--skip 2',
);
test('does not offer to skip the header of a late table', async () => {
  const outcome = await outcomeOf(`name,v\n${'a,1\n'.repeat(70)}\ncity,cost\nOslo,500\n`, { aggregates: 'sum(v)' });
  expect(outcome).toMatch(/another table/);
});

prints('takes a word above codes for a code', 'kagg count', 'room,name\nLobby,Ann\n101,Bob\n102,Cy\n', 'count\n3\n');
refusesData(
  'takes no ids for row names where thousands may have been cut',
  'kagg sum -v salary',
  'id,name,salary\n1,Ann,52,000\n2,Bob,61,500\n',
  'needs quotes',
);
prints('takes row names before ids', 'kagg sum -v x', 'id,x\n1,101,85\n2,102,90\n', 'sum_x\n175\n');
refusesCommand(
  'names the file whose columns a query is bound to',
  'kagg sum -v v d',
  { 'd/README.txt': 'Sales of 2024\n', 'd/a.csv': 'k,v\na,1\n' },
  'the first input is d/README.txt',
);

refusesData(
  "takes a gradebook's full marks for no student",
  'kagg mean -v Final',
  'Student,ID,Final\n    Points Possible,,100.00\nAnn,1,60.00\nBob,2,70.00\n',
  '--header-rows 2',
);

refusesData(
  'offers no way to take a merged name for its first column',
  "kagg 'sum(Q1)'",
  'Region,Q1,\n,Online,Store\nN,10,11\nS,30,33\n',
  /hint: --skip 1 takes it for the header, and --columns gives other names\n$/,
);
prints(
  'takes full marks for a remark beside a name',
  'kagg sum -v n',
  'who,n,note\nAnn,10,Full marks\nBob,7,Good\n',
  'sum_n\n17\n',
);

for (const [row, below] of [
  [',1000 EUR,1000 t', 'N,54,468\nS,80,353'],
  [',km²,1 000', 'N,54,468\nS,80,353'],
  [',Mio. EUR,1000', 'N,54,468\nS,80,353'],
  [',,1/min', 'N,54,468\nS,80,353'],
  ['Einheit,1000 ha,1000 t', 'N,54,468\nS,80,353'],
  [',Favourite colour,Favourite pet', '1,red,cat\n2,blue,dog\n3,red,cat'],
])
  refusesData(`takes ${row} for no data`, 'kagg count -k a', `k,a,b\n${row}\n${below}\n`, '--header-rows 2');
refusesData(
  'takes the choices of a question for no data',
  'kagg count',
  'id,Pets,\n,Cat,Dog\n1,Cat,\n2,,Dog\n',
  '--header-rows 2',
);
prints(
  'reads a first row that only lacks its id',
  'kagg count',
  'id,a,b\n,Ann Lee,Oslo\n2,Bo Fox,Rome\n3,Cy,Bern\n',
  'count\n3\n',
);

for (const second of ['\nproduct,2022,2023', 'product,2022,2023', '\nCosts,,\nitem,2023,2024'])
  refusesData(
    `finds a second header of years in ${JSON.stringify(second)}`,
    'kagg sum -v 2023',
    `region,2022,2023\na,100,110\nb,200,220\n${second}\nx,10,11\n`,
    'another table',
  );
prints(
  'reads figures that look like years',
  'kagg sum -v 2023',
  'k,2022,2023\na,1950,2100\nb,2022,2023\n',
  'sum_2023\n4123\n',
);
prints(
  'finds a named header below settings of its own width',
  'kagg sum -v CH1',
  'Model,X1\nInterval,0.5\nLength,2\nTIME,CH1\n0,1\n0.5,2\n',
  'sum_CH1\n3\n',
  /3 title rows/,
);
prints(
  'takes no decimal commas for delimiters, though each line has one',
  'kagg sum -v Haben',
  'Saldo;5,00\nTag;Art;Haben;Währung\n05.01.2024;a;1,25;EUR\n06.01.2024;b;2,50;EUR\n',
  'sum_Haben\n3.75\n',
  /title row/,
);
refusesData('counts the lines of a note', 'kagg count', 'k,v\na,1\nb,2\n"Source: a\nand b",\n', '--footer 2');
refusesCommand(
  'passes over no rows that are like those below a named one',
  'kagg sum -v score',
  'ann,5\nbob,7\nname,score\nrob,2\nzoe,4\n',
  'unknown column',
);

prints(
  'passes over a title beside an empty column',
  'kagg count',
  ',Report,\n,,\n,k,v\n,a,1\n,b,2\n',
  'count\n2\n',
  /1 title/,
);
refusesData(
  'says that the name of several columns would be that of the first',
  'kagg sum',
  'Product,Sales,\n,Online,Store\na,1,10\nb,2,20\n',
  '"Sales" then names only the first',
);

refusesData(
  "the name of a pivot's index is no row",
  "kagg 'count(), sum(tea)'",
  ',qty,qty\nprod,cocoa,tea\nregion,,\neast,380,338\nnorth,356,231\n',
  'only the name of the first column',
);
