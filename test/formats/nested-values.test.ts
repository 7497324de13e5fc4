// JSON whose values have other shapes, or come later, than the query expects.
import { describe, expect, test } from 'vitest';
import { lines } from '../support/command.js';
import { write } from '../support/folder.js';
import { outcomeOf } from '../support/library.js';

const outcome = (text, options) => outcomeOf('', { files: write('in.json', text), ...options });

test.each([
  ['JSON', '{"m":"a"}', '{"m":"a","cost":500}'],
  ['logfmt', 'm=a n=1 o=2', 'm=a cost=500'],
])("a late member of %s is not mistaken for a table's column", async (_, plain, late) => {
  const files = write('in.log', `${lines(120_000, () => plain)}${late}\n`);
  const options = { files, lookup: write('t.csv', 'm,cost\na,1\n'), on: 'm' };
  expect(await outcomeOf('', { ...options, aggregates: 'sum(cost)', skipBad: true })).toMatch(
    /120001.*t\.cost is the table's/s,
  );
  expect(await outcomeOf('', { ...options, aggregates: 'sum(t.cost)' })).toBe('120001');
});

test.each(['total_tokens', 'totalTokens', 'total'])('the member %s is not added to its parts', async (name) => {
  const options = { aggregates: 'sum', value: ['usage.*'], unpivot: 'part', totals: true };
  expect(await outcome(`{"usage":{"in":100,"out":10,"${name}":110}}\n`, options)).toMatch('would add the column');
});

test("a column of a late CSV file among records is not mistaken for a table's", async () => {
  const records = Array.from({ length: 70 }, (_, index) => write(`${index}.jsonl`, '{"m":"a"}\n'));
  const files = [...records, write('own.csv', 'm,cost\na,500\n')];
  const options = { files, aggregates: 'sum(cost)', lookup: write('t.csv', 'm,cost\na,1\n'), on: 'm' };
  expect(await outcomeOf('', options)).toMatch('own.csv has a column "cost"');
});

test('a column that R has named Total.Sales is a total too', async () => {
  const options = { aggregates: 'sum', unpivot: 'part', totals: true };
  expect(await outcomeOf('Total.Sales,a,b\n3,1,2\n', options)).toMatch('would add the column');
});

test("the member that a table is matched on is the input's, however late it comes", async () => {
  const text = `${lines(120_000, () => '{"v":100}')}{"id":1,"v":1}\n{"id":7,"v":2}\n`;
  const options = { lookup: write('t.csv', 'id,name\n1,a\n'), on: 'id', where: ['id is not missing'] };
  expect(await outcome(text, { ...options, aggregates: 'sum(v)', key: 'id,name' })).toBe('1:a:1 7::2');
});

test('number takes no array for a number with units', async () => {
  const options = { aggregates: 'max(number(d))', decimal: 'point' };
  expect(await outcome('{"d":[3,250]}\n{"d":[1,200]}\n', options)).toMatch('d[] is each element');
  expect(await outcome('{"d":"5 kg"}\n{"d":[1]}\n', { ...options, skipBad: true })).toBe('5');
});

test('the hint for an object among numbers names its member', async () => {
  expect(await outcome('{"n":{"$numberDecimal":"10.50"}}\n', { aggregates: 'sum(n)' })).toMatch('n.$numberDecimal');
});

test('of several arrays, the one that is named as records are is offered', async () => {
  const text = '{"meta":[{"name":"k"}],"data":[{"k":1}]}';
  expect(await outcome(text, { aggregates: 'count' })).toMatch(/--records data .*also has meta/);
});

test('the hint for a lost row does not make zero of a whole difference', async () => {
  const text = '{"a":100,"b":50,"c":1,"d":1}\n{"a":200,"b":1,"d":1}\n';
  expect(await outcome(text, { aggregates: 'sum((a - b)*c + d)' })).toMatch('coalesce(x, 0) around a column');
});

describe('a member that is an object for one child and an array for several', () => {
  const text = '{"i":[{"q":1},{"q":2}]}\n{"i":{"q":4}}\n';
  test.each(['sum(i.q)', 'sum(i[].q)'])('is refused by %s', async (aggregates) => {
    expect(await outcome(text, { aggregates })).toMatch(/coalesce\(i\.\w+, i\[\]\.\w+\)/);
  });
  test('is read whole as the hint says', async () => {
    expect(await outcome(text, { aggregates: 'sum(coalesce(i.q, i[].q))' })).toBe('7');
  });
});

test.each([
  ['{"id":7,"value":"2.5"}', 'p.id or p.value'],
  ['{"@unit":"USD","#text":"2.5"}', 'coalesce(`p.#text`, p)'],
])('the hint for %s among numbers names each member that may be meant', async (object, hint) => {
  expect(await outcome(`{"p":${object}}\n{"p":"4"}\n`, { aggregates: 'sum(p)' })).toMatch(hint);
});

test('objects in one file and arrays in the next are refused as if they were joined', async () => {
  const files = [write('a.jsonl', '{"i":{"q":4}}\n'), write('b.jsonl', '{"i":  [ {"q":1} ]}\n')];
  expect(await outcomeOf('', { files, aggregates: 'sum(i.q)' })).toMatch('an array in others');
});

describe('a path that meets an array past the head', () => {
  const head = lines(70_000, () => '{"o":{"v":1},"p":"xxxxxx"}');
  test('is refused at the record whose elements have the member', async () => {
    const text = `${head}{"o":[{"w":2},{"w":1, "v":500}]}\n`;
    expect(await outcome(text, { aggregates: 'sum(o.v)' })).toMatch(/70001.*"v" is in an array of objects/);
    expect(await outcome(text, { aggregates: 'sum(coalesce(o.v, o[].v))' })).toBe('70500');
  });
  test('passes over other arrays', async () => {
    const text = `${head}{"o":[ ]}\n{"o":[{},1,[{"v":1}], { "w" : {"v":1} }]}\n`;
    expect(await outcome(text, { aggregates: 'sum(o.v)' })).toBe('70000');
  });
});
