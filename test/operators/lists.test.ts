import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { output, prints, refusesCommand, refusesData } from '../support/command.js';
import { write } from '../support/folder.js';
import { engine, holds, listOf } from '../support/generators.js';
import { rowsOf } from '../support/library.js';

const jsonl = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const ORDERS = jsonl(
  {
    fee: 5,
    items: [
      { sku: 'a', price: 1 },
      { sku: 'b', price: 2 },
    ],
  },
  { fee: 7, items: [{ sku: 'a', price: 4 }] },
  { fee: 1, items: [] },
  { fee: 2 },
);

describe('a list', () => {
  prints(
    'in a key gives a row for each element, and one if it is empty or absent',
    "kagg count,sum -k 'items[].sku as sku' -v fee --to csv",
    ORDERS,
    'sku,count_fee,sum_fee\na,2,12\nb,1,5\n,2,3\n',
  );
  prints(
    'is measured once for its record, however long it is',
    "kagg 'sum(a[] / length(a)) as mean, max(length(a)) as n' --to csv",
    jsonl({ a: Array(50_000).fill(2) }),
    'mean,n\n2,50000\n',
  );
  refusesData(
    'leaves a fault in its record to the elements that reach it',
    "kagg 'sum(if(a[] > 1, fee * 2, 0))'",
    jsonl({ a: [1, 2], fee: 3 }, { a: [1, 1], fee: 'x' }, { a: [1, 2], fee: 'y' }, { fee: 1 }, { fee: 1 }),
    ':3: column "fee"',
  );
  prints(
    'in an aggregate leaves the others their records',
    "kagg 'count() as n, sum(fee) as fees, max(items[].price) as top'",
    ORDERS,
    '{"n":4,"fees":15,"top":4}\n',
  );
  prints(
    'in --where makes the elements the rows',
    "kagg 'count() as n, sum(fee) as fees' -w 'items[].price < 3'",
    ORDERS,
    '{"n":2,"fees":10}\n',
  );
  prints(
    'keeps the JSON type of each element',
    "kagg count -k 'v[] as v'",
    '{"v":[1,"a\\u00e9",true,{"b":[2]}]}\n',
    '{"v":1,"count":1}\n{"v":"aé","count":1}\n{"v":true,"count":1}\n{"v":{"b":[2]},"count":1}\n',
  );
  prints(
    'has members with dots in their names',
    "kagg 'sum(v[].a.b) as s'",
    '{"v":[{"a":{"b":1}},{"a.b":2}]}\n',
    '{"s":3}\n',
  );
  prints(
    'may be JSON in a cell of CSV',
    "kagg count -k 'v[] as v'",
    'id,v\n1,"[""a"", ""b""]"\n2,"[""a""]"\n',
    'v,count\na,2\nb,1\n',
  );
  prints('is not a column whose name ends in brackets', "kagg count -k 'v[]'", 'id,v[]\n1,a\n', 'v[],count\na,1\n');
  prints(
    'is left out with its whole record by --skip-bad',
    "kagg 'count() as n, sum(v[]) as s' --skip-bad",
    jsonl({ v: [1, 2] }, { v: [4, 'x', 8] }),
    '{"n":1,"s":3}\n',
    /left out 1 bad row/,
  );
  prints(
    'of parts is trimmed',
    'kagg count -k \'split(v, "||") as v\'',
    'id,v\n1,a || b\n2, b\n3,\n',
    'v,count\na,1\nb,2\n,1\n',
  );
  prints(
    'of parts has the kind and the mark of the parts',
    'kagg \'sum(split(v, "|")) as s, max(split(v, "|")) as m\'',
    'id;v\n1;1.200|0,5\n2;9\n',
    's,m\n1209.5,1200\n',
  );
  prints(
    'of parts may be made by a function',
    'kagg count -k \'split(lower(v), ";") as v\'',
    'id,v\n1,A;a\n',
    'v,count\na,2\n',
  );

  refusesCommand(
    'does not pair up with another',
    "kagg count -k 'a[], b[]'",
    jsonl({ a: [1], b: [2] }),
    'a[] and b[] are unrelated',
  );
  refusesData(
    'must be an array',
    "kagg count -k 'v[]'",
    jsonl({ v: ['a'] }, { v: 'a;b' }),
    ':2:',
    'not a JSON array',
    'split(v',
  );
  refusesData(
    'has no element of the wrong type',
    "kagg 'sum(v[])'",
    jsonl({ v: [1] }, { v: [2, 'x'] }),
    ':2:',
    '"x" is not a number',
  );
  refusesData('has no member twice', "kagg 'sum(v[].a)'", '{"v":[{"a":1,"a":2}]}\n', 'twice');
  refusesCommand('has no misspelt member', "kagg 'sum(items[].prise)'", ORDERS, 'did you mean "items[].price"');
  prints('that is always empty has any member', "kagg 'sum(v[].a) as s'", jsonl({ v: [] }), '{"s":0}\n');

  test('merges from saved states', () => {
    const save = (file) => `kagg 'sum(fee) as fees, sum(items[].price) as goods' ${file}.jsonl --save-state ${file}`;
    const files = { 'a.jsonl': ORDERS, 'b.jsonl': jsonl({ fee: 100, items: [{ price: 10 }, { price: 20 }] }) };
    expect(output(`${save('a')} && ${save('b')} && kagg merge a b`, files)).toBe('{"fees":115,"goods":37}\n');
  });
});

test('each aggregate sees nested lists at its own depth, as plain loops do, however the input is cut', () => {
  const tag = fc.constantFrom('x', 'y', 'a "quoted" ] one', 'é\n');
  const part = fc.record({ tag, n: fc.nat(9), leaves: listOf(fc.nat(99), 0, 3) }, { requiredKeys: ['tag', 'n'] });
  const record = fc.record({ k: tag, fee: fc.nat(9), parts: listOf(part, 0, 4) });
  return holds(40, listOf(record, 0, 25), fc.boolean(), engine, async (drawn, isByPart, options) => {
    const records = [...drawn, { k: 'x', fee: 1, parts: [{ tag: 'y', n: 1, leaves: [1] }] }];
    const groups = new Map();
    const add = (key, fee, parts) => {
      const group =
        groups.get(key) ?? groups.set(key, { key, rows: 0, fees: 0, ns: 0, leaves: 0, last: null }).get(key);
      const leaves = parts.flatMap((each) => each.leaves ?? []);
      group.rows++;
      group.fees += fee;
      for (const { n } of parts) group.ns += n;
      for (const leaf of leaves) group.leaves += leaf;
      group.last = leaves.at(-1) ?? group.last;
    };
    for (const { k, fee, parts } of records) {
      if (!isByPart || parts.length === 0) add(isByPart ? null : k, fee, parts);
      else for (const each of parts) add(each.tag, fee, [each]);
    }
    const rows = await rowsOf({
      aggregates:
        'count() as rows, sum(fee) as fees, sum(parts[].n) as ns, sum(parts[].leaves[]) as leaves, last(parts[].leaves[]) as last',
      key: isByPart ? 'parts[].tag as key' : 'k as key',
      files: write('in.jsonl', jsonl(...records)),
      ...options,
    });
    expect(rows).toEqual([...groups.values()]);
  });
});

test('the parts of a text are those that String.split gives, trimmed', () => {
  const text = listOf(fc.constantFrom('a', 'é', ';', ':', ' ', 'a long stretch of text'), 0, 9).map((list) =>
    list.join(''),
  );
  return holds(40, listOf(text, 1, 20), fc.constantFrom(';', ';:', 'é'), engine, async (texts, separator, options) => {
    const files = write('in.jsonl', jsonl(...texts.map((v) => ({ v }))));
    const [{ parts }] = await rowsOf({
      aggregates: `collect(text(split(v, '${separator}'))) as parts`,
      files,
      ...options,
    });
    const expected = texts.flatMap((each) => each.split(separator).map((part) => part.trim())).filter(Boolean);
    expect(parts ?? []).toEqual(expected);
  });
});

prints('reads a list at an index', `kagg 'sum(a[0][]) as s'`, jsonl({ a: [[1, 2], [4]] }), '{"s":3}\n');
prints(
  "reads an element's member with a space",
  "kagg 'sum(`a[].b c`) as s'",
  jsonl({ a: [{ 'b c': 2 }] }),
  '{"s":2}\n',
);

prints(
  'length and contains take the arrays that kagg prints in CSV',
  `kagg 'distinct(p) as ps' -k u | kagg "count(where contains(ps, 'tea')), max(length(ps)), max(length(text(ps)))" --no-output-header`,
  'u,p\na,tea\na,cocoa\nb,green tea\n',
  '1,2,15\n',
);
prints('a cell such as [1] among texts is one', "kagg 'sum(length(m)) as n'", 'm\nhello\n[1]\n', 'n\n8\n');

const TOOLS = 'id,t\n1,Java;Go\n2,JavaScript\n';
refusesCommand('a split is no array to length', `kagg "max(length(split(t, ';')))"`, TOOLS, "count(split(t, ';'))");
refusesCommand('nor to contains', `kagg count -w "contains(split(t, ';'), 'Java')"`, TOOLS, "split(t, ';') = 'Java'");
prints('text takes each part', `kagg "max(length(text(split(t, ';')))) as n"`, TOOLS, 'n\n10\n');

const ARRAYS = `t,n\n${'"[1,2]",1\n'.repeat(30)},1\nNA,1\n`;
prints('arrays in CSV stay so beside a default', `kagg "sum(length(coalesce(t, '[]'))) as n"`, ARRAYS, 'n\n60\n');
refusesData('items are not added to characters', "kagg 'sum(length(t))'", `${ARRAYS}misc,1\n`, 'stdin:34', 'text(t)');
