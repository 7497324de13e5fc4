import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lines, output, prints, refusesCommand, refusesData, run } from '../support/command.js';
import { write } from '../support/folder.js';
import { engine, holds, listOf } from '../support/generators.js';
import { kernelBlocks } from '../support/kernel-memory.js';
import { rowsOf } from '../support/library.js';
import { workbookOf } from '../support/workbook.js';

const SHOP = {
  'sales.csv': 'item,n,price\nt1,1,9\nc1,2,9\nt2,4,9\nx9,8,9\n',
  'goods.csv': 'item,family,price\nt1,tea,1.5\nt2,tea,2\nc1,cups,10\n',
};
const NO_MATCH = /^kagg: 1 row has no match in goods.csv; the first has the key "x9"\n$/;
const lookUp = (query) => `kagg ${query} --lookup goods.csv --on item sales.csv`;

describe('a lookup', () => {
  prints(
    'adds columns, and keeps a row with no match',
    lookUp('sum -v n -k family'),
    SHOP,
    'family,sum_n\ntea,5\ncups,2\n,8\n',
    NO_MATCH,
  );
  prints(
    "gives a shared name to the input, and the table's after its stem",
    lookUp("'sum(price) as own, sum(n * goods.price) as listed'"),
    SHOP,
    'own,listed\n36,29.5\n',
    NO_MATCH,
  );
  prints(
    'adds to whole rows',
    lookUp('bottom -v n'),
    SHOP,
    'item,n,price,family,goods.price\nt1,1,9,tea,1.5\n',
    NO_MATCH,
  );
  prints(
    'reads a table by its own decimal mark',
    "kagg 'sum(n * rate) as s' --lookup rates.csv --on c in.csv",
    { 'in.csv': 'c,n\na,1.5\nb,2\n', 'rates.csv': 'c;rate\na;1.000\nb;0,5\n' },
    's\n1501\n',
  );
  prints(
    'matches on several columns, and on expressions',
    "kagg 'sum(n * rate) as s' --lookup rates.jsonl --on 'month(d)=m, c' in.csv",
    {
      'in.csv': 'd,c,n\n2024-01-09,a,1\n2024-02-09,a,1\n',
      'rates.jsonl': '{"m":"2024-01","c":"a","rate":2}\n{"m":"2024-02","c":"a","rate":30}\n',
    },
    's\n32\n',
  );
  prints(
    "may use an earlier table's columns",
    'kagg count -k zone --lookup towns.csv --on town --lookup lands.csv --on land=code in.csv',
    {
      'in.csv': 'town\nLinz\nBern\n',
      'towns.csv': 'town,land\nLinz,at\nBern,ch\n',
      'lands.csv': 'code,zone\nat,eu\nch,efta\n',
    },
    'zone,count\neu,1\nefta,1\n',
  );
  prints(
    'matches the elements of a list, and still counts each record once',
    "kagg 'count() as n, sum(price) as s' --lookup goods.csv --on 'items[]=item' in.jsonl",
    { ...SHOP, 'in.jsonl': '{"items":["t1","c1"]}\n{"items":["t2"]}\n' },
    '{"n":2,"s":13.5}\n',
  );
  prints(
    'matches cells as keys do',
    'kagg count -k name -i --lookup t.csv --on id in.csv',
    { 'in.csv': 'id\nAB\n007\n7\n', 't.csv': 'id,name\nab,x\n7,y\n' },
    'name,count\nx,1\n,1\ny,1\n',
    /1 row has no match.*"007"/,
  );
  prints(
    'takes its table from a pipe',
    "cat goods.csv | kagg 'count(family)' --lookup - --on item -q sales.csv",
    SHOP,
    'count_family\n3\n',
  );

  const twice = { ...SHOP, 'goods.csv': 'item,family\nt1,tea\nc1,cups\nt1,mugs\n' };
  refusesData('refuses a key that the table has twice', lookUp('count -k family'), twice, 'goods.csv:4', '"t1" twice');
  const broken = { ...SHOP, 'goods.csv': 'item,family\nt1,"tea\nbags"\n\nc1,cups\nt1,mugs\n' };
  refusesData('names its line among rows of several', lookUp('count -k family'), broken, 'goods.csv:6');
  refusesData('refuses a missing table', 'kagg count --lookup nowhere.csv --on item sales.csv', SHOP, 'nowhere.csv');
  refusesData(
    'refuses a table past the memory budget',
    lookUp('count -k family --memory 64K'),
    { ...SHOP, 'goods.csv': `item,family\n${lines(5000, (row) => `t${row},tea`)}` },
    'does not fit',
    '--memory',
  );
  refusesData(
    "names the table's column that is no number",
    lookUp("'sum(family)'"),
    SHOP,
    'column "family": in the lookup table, "tea" is not a number',
  );
  refusesData(
    'takes no total for a row with no match',
    lookUp('sum -v n -k family'),
    { ...SHOP, 'sales.csv': `${SHOP['sales.csv']}Total,15,36\n` },
    /total/i,
    'sales.csv:6',
  );
  refusesData(
    'offers no option for a bad row of its table',
    lookUp('count -k family --skip-bad'),
    { ...SHOP, 'goods.csv': `${SHOP['goods.csv']}t3,tea\n` },
    'goods.csv:5',
    /^(?![^]*--ragged)/,
  );
  refusesCommand('asks for --on', 'kagg count --lookup goods.csv sales.csv', SHOP, 'needs --on', 'item, price');
  refusesCommand(
    'says which side lacks a column',
    'kagg count --lookup goods.csv --on n sales.csv',
    SHOP,
    'goods.csv: unknown column "n"',
  );
  refusesCommand('never writes over its table', lookUp('count -o goods.csv'), SHOP, 'goods.csv');

  test('merges from saved states without its table, unless the table changed between them', () => {
    const save = (name) => lookUp(`sum -v n -k family -q --save-state ${name}`);
    const more = "sed -i.old 's/,9$/,7/' sales.csv";
    const merged = output(
      `${save('a')} && ${more} && ${save('b')} && mv goods.csv g && kagg merge a b --sort family`,
      SHOP,
    );
    expect(merged).toBe('family,sum_n\ncups,4\ntea,10\n,16\n');
    const changed = `sed s/cups/mugs/ g > goods.csv && echo t1,1,1 >> sales.csv && ${save('c')} && ! kagg merge a c 2>&1`;
    expect(output(changed)).toMatch(/lookup table had other rows/);
  });
});

test('a lookup gives what a map gives, however the input is cut', () => {
  const key = fc.constantFrom('a', 'b', 'é', '7', '007', 'a key that is longer than sixteen bytes', '');
  const table = fc.uniqueArray(fc.tuple(key, fc.constantFrom('x', 'y', 'z'), fc.nat(9)), {
    selector: ([id]) => id,
    minLength: 1,
  });
  return holds(30, table, listOf(fc.tuple(key, fc.nat(99)), 1, 60), engine, async (entries, rows, options) => {
    const expected = new Map();
    for (const [id, n] of rows) {
      const [, group = '', weight = 0] = entries.find(([other]) => other === id) ?? [];
      expected.set(group, (expected.get(group) ?? 0) + n * weight);
    }
    const csv = (header, cells) => [header, ...cells.map((row) => row.join()), ''].join('\n');
    const files = write('in.csv', csv('id,n', rows));
    const lookup = write('table.csv', csv('id,group,weight', entries));
    const found = await rowsOf({
      aggregates: 'sum(n * weight) as s',
      key: 'group',
      files,
      lookup,
      on: 'id',
      ...options,
    });
    expect(found.map(({ group, s }) => [group ?? '', s])).toEqual([...expected]);
  });
});

test('keys with no match are forgotten before they fill memory, and the table is not', async () => {
  const long = 'k'.repeat(400);
  const files = write('in.csv', `id\n${lines(60_000, (row) => (row % 1000 === 0 ? 'a' : `${long}${row}`))}`);
  const lookup = write('table.csv', 'id,name\na,found\n');
  const rows = await rowsOf({ aggregates: 'count(name) as n', files, lookup, on: 'id', threads: 1 });
  expect(rows).toEqual([{ n: 60 }]);
});

test('lookups, lists and --unpivot together give the same bytes through a pipe, on threads and under spill', () => {
  const record = (row) => JSON.stringify({ n: row, items: [row % 7, row % 11].map((id) => ({ id, qty: row % 5 })) });
  const files = { 'in.jsonl': lines(20_000, record), 't.csv': `id,price\n${lines(9, (id) => `${id},${id}.5`)}` };
  const job =
    "kagg sum,first -k 'n % 6000' -v 'items[].qty * price as cost, n' --unpivot what --lookup t.csv --on 'items[].id=id'";
  const whole = run(`${job} in.jsonl`, files);
  expect(whole).toMatchObject({ status: 0, stderr: expect.stringContaining('3,636 rows have no match') });
  expect(run(`cat in.jsonl | ${job}`)).toEqual(whole);
  expect(run(`${job} in.jsonl -p 7 -j 2 --memory 64K`)).toEqual(whole);
});

test("a run gives back its tables' kernel memory", async () => {
  const [files, lookup] = ['sales.csv', 'goods.csv'].map((name) => write(name, SHOP[name]));
  const query = {
    aggregates: 'count',
    key: "split(family, 'e')",
    where: "family ~ 'a'",
    files,
    lookup,
    on: 'item',
    threads: 1,
  };
  await rowsOf(query);
  const before = kernelBlocks();
  await rowsOf(query);
  expect(kernelBlocks()).toBeLessThanOrEqual(before);
});

prints(
  'a table keeps the marks that its cells show, whatever the flags say of the input',
  `kagg 'sum(n * rate) as s, min(since) as d' --lookup rates.csv --on k --decimal comma --dates dmy in.csv`,
  { 'in.csv': 'k;n\na;1.200\n', 'rates.csv': 'k,rate,since\na,1.5,01/31/2024\n' },
  's,d\n1800,2024-01-31\n',
);
prints(
  "a table's total is a row that nothing looks up",
  'kagg sum -v stock --lookup t.csv --on k in.csv',
  { 'in.csv': 'k\na\n', 't.csv': 'k,stock\na,1\nb,2\nTotal,3\n' },
  'sum_stock\n1\n',
);
prints(
  "top adds a table's columns to a record",
  'kagg top -v cost --lookup t.csv --on k in.jsonl',
  { 'in.jsonl': '{"k":"a"}\n{"k":"b"}\n', 't.csv': 'k,cost,name\na,1,x\nb,2.5,"y ""z"""\n' },
  '{"k":"b","cost":2.5,"name":"y \\"z\\""}\n',
);

test("a table's sheet follows the name of its workbook", async () => {
  const sheets = {
    Sales: [
      ['k', 'n'],
      ['a', 2],
    ],
    Rates: [
      ['k', 'n'],
      ['a', 5],
    ],
  };
  write('book.xlsx', await workbookOf(sheets));
  const command = (table) => `kagg 'sum(n * book.n) as s' --lookup '${table}' --on k --sheet Sales book.xlsx`;
  expect(run(command('book.xlsx')).stderr).toMatch('#SHEET');
  expect(output(command('book.xlsx#Rates'))).toBe('s\n10\n');
});

prints(
  'a column on which two tables are chained is that of the first',
  'kagg count -k ck,name --lookup o.csv --on ok --lookup c.csv --on ck -q in.csv',
  { 'in.csv': 'ok,v\n1,5\n2,5\n', 'o.csv': 'ok,ck\n1,7\n2,8\n', 'c.csv': 'ck,name\n7,Ann\n' },
  'ck,name,count\n7,Ann,1\n8,,1\n',
);
for (const values of ['-v 2:', '']) {
  prints(
    `--unpivot with ${values || 'no --value'} takes no column of a table`,
    `kagg 'sum(value * rate) as s' ${values} --unpivot m --lookup t.csv --on k -q in.csv`,
    { 'in.csv': 'k,jan,feb\na,1,2\n', 't.csv': 'k,rate\na,3\n' },
    'm,s\njan,3\nfeb,6\n',
  );
}
prints(
  "a table's column of the very name goes before the input's in another case",
  `kagg 'sum(price) as own, sum(Price) as listed' --lookup t.csv --on k in.csv`,
  { 'in.csv': 'k,price\na,1\n', 't.csv': 'k,Price\na,3\n' },
  'own,listed\n1,3\n',
);
refusesCommand(
  'an output that would replace a table which a pattern names',
  `kagg count --lookup 't*.csv' --on k in.csv -o t.csv`,
  { 'in.csv': 'k\na\n', 't.csv': 'k,rate\na,3\n' },
  'would replace an input',
);
for (const query of [`'sum(trim(coalesce(v, rate)))'`, `count -k 'coalesce(v, rate) as x' --having 'x > 100'`]) {
  refusesData(
    `text from columns of two decimal marks, in ${query}`,
    `kagg ${query} --lookup t.csv --on k in.csv`,
    { 'in.csv': 'k;v\na;\nb;1,5\n', 't.csv': 'k,rate\na,1.250\nb,2.5\n' },
    '"1.250"',
  );
}

describe('two tables with a column of one name', () => {
  const names = 'id,name\nx,X\ny,Y\n';
  const files = { 'in.csv': 'a,b,v,Name\nx,y,1,own\n', 'n.csv': names, 'm.csv': names };
  const both = (second) => `--lookup n.csv --on a=id --lookup ${second} --on b=id in.csv`;

  refusesCommand(
    "do not give way to the input's in another case",
    `kagg count -k name ${both('m.csv')}`,
    files,
    'n.name',
  );
  refusesCommand('are not printed as one in whole rows', `kagg top -v v ${both('n.csv')}`, files, 'two lookup tables');
});

test("a table's bad cell is not blamed on the input's row", () => {
  const files = { 'in.csv': 'k,v\na,1\nb,2\n', 't.csv': 'k,w\na,1\nb,x\n' };
  const { status, stderr } = run(`kagg 'sum(v * w)' --lookup t.csv --on k in.csv`, files);
  expect(status).toBe(1);
  expect(stderr).toContain('in the lookup table');
  expect(stderr).not.toContain('--skip-bad');
});
