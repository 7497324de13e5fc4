// A hint must lead to the right answer or to another refusal.
import { expect, test } from 'vitest';
import { output, refusesData, run } from '../support/command.js';
import { outcomeOf } from '../support/library.js';

const SUM = { aggregates: 'sum(v)' };
const COUNT = { aggregates: 'count()' };

test.each([
  [
    'a word among codes that are tested',
    'k,v\na,200\nb,timeout\nc,500\n',
    { ...COUNT, where: 'v != 200' },
    'v = "timeout" or',
  ],
  ['a number that reads two ways', 'k,v\na,3\nb,"1,200"\n', SUM, '--decimal'],
  ['a unit', 'k,v\na,3\nb,4 kg\nc,5\n', SUM, 'number(v)'],
  ['a column of text', 'k,v\na,low\nb,high\n', SUM, 'not a number'],
  ['dates of another form', 'k,v\na,1_3_24\nb,2_3_24\n', { ...COUNT, key: 'month(v)' }, 'date(v, format)'],
  ['a date that reads two ways', 'k,v\na,1/3/2024\n', { ...COUNT, key: 'month(v)' }, '--dates'],
  ['another encoding', Buffer.from('k,v\na,1\n\xe9,2\n', 'latin1'), { ...COUNT, key: 'k' }, '--encoding'],
  ['another delimiter', 'name:v\na:1\nb:x,y\nc:3\n', { ...COUNT, headerRows: 1 }, '--delimiter'],
  ['rows that are mostly short', 'k,n,v\na,1\nb,2\nc,3,4\n', COUNT, '--ragged'],
  ['escaped quotes', 'k,v\n"a \\"b\\", c",1\nd,2\n', SUM, "--escape '\\'"],
  ['a comment', 'k,v\na,1\n# checked\nb,2\n', SUM, "--comment='# '"],
])('offers no --skip-bad for %s', async (_, text, query, remedy) => {
  const refusal = await outcomeOf(text, query);
  expect(refusal).toContain(remedy);
  expect(refusal).not.toContain('--skip-bad');
});

test.each([
  ['a stray word in a sum', 'k,v\na,1\nb,oops\nc,2\n'],
  ['a damaged row', 'k,v\na,1\nb,2,x,y\nc,2\n'],
])('offers it for %s', async (_, text) => expect(await outcomeOf(text, SUM)).toContain('--skip-bad'));

test('offers no --comment that rows start with', async () => {
  expect(await outcomeOf('id,v\n#12,1\n#checked\n#13,2\n', SUM)).toMatch(/^refused(?!.*--comment)/);
});

test('loses no first row to --comment when the header is a comment', async () => {
  expect(await outcomeOf('# k,v\na,1\nb,2\n', { ...COUNT, comment: '#' })).toContain('--no-header');
});

test('names --comment, and no flag that would count comments, above a table with no header', async () => {
  const text = '# zones\n#\n# code, name\nAD\tAndorra\nAE\tEmirates\n';
  for (const header of [undefined, false])
    expect(await outcomeOf(text, { ...COUNT, header })).toContain("--comment '#'");
  expect(await outcomeOf(text, { ...COUNT, header: false, comment: '#' })).toBe('2');
});

test('offers no --quote none where cells are quoted', async () => {
  expect(await outcomeOf('k,v\n"a",1\n"5" disk",2\na,4\n', SUM)).toMatch(/^refused(?!.*--quote)/);
});

test('points from an unknown column to the way the header was read', async () => {
  expect(await outcomeOf('k:v\na:1\n', SUM)).toContain("--delimiter ':'");
  expect(await outcomeOf('a,1\nb,2\n', { aggregates: 'sum(c2)' })).toContain('--no-header');
});

test.each(["$(echo it's)", 'Search Results'])('the hint for a wrapper named %s can be pasted', (name) => {
  const files = { 'in.json': JSON.stringify({ schema: { fields: [{}] }, [name]: [{ v: 1 }, { v: 2 }] }) };
  const [option] = /--records .*(?= reads the array)/.exec(run('kagg sum -v v in.json', files).stderr);
  expect(output(`kagg sum -v v in.json ${option}`)).toBe('{"sum_v":3}\n');
});

test.each([
  '{"k":{"0":"a","1":"b"},"v":{"0":1,"1":2}}',
  '{"0":{"k":"a","v":1},"1":{"k":"b","v":2}}',
  '{"columns":["k","v"],"index":[0,1],"data":[["a",1],["b",2]]}',
])('a data frame such as %s is not taken for one row', (text) => {
  expect(run('kagg count', text).stderr).toContain("orient='records'");
});

test('a table of narrow columns reads back without its rule', () => {
  expect(output("kagg 'first(k) as f' -k v --to table | kagg count -k f", 'k,v\na,x\n')).toBe('f,count\na,1\n');
});

test('names a comment that spares the rows which start with #', async () => {
  const text = '# exported\nred,5\n#ff0000,6\n';
  expect(await outcomeOf(text, { ...COUNT, header: false })).toContain("--comment '# '");
});

test.each(['="-1.50"', "'-1.50"])('the hint for the guarded number %s reads it', async (cell) => {
  const text = `k,v\na,${cell}\nb,4\n`;
  const [call] = /regex_replace\(.*''\)/.exec(await outcomeOf(text, { aggregates: 'sum(v)' }));
  expect(await outcomeOf(text, { aggregates: `sum(${call})` })).toBe('2.5');
});

refusesData(
  'a scale gets a hint for all its labels',
  "kagg 'mean(number(q))'",
  'q\n5 - Good\n3 - Fair\n',
  "split(q, ' - ', 1)",
);
refusesData('Y and N are not taken for missing', "kagg 'mean(ok)'", 'id,ok\n1,N\n2,Y\n', "upper(ok) = 'Y'");
refusesData(
  'counts of codes are no thousands',
  'uniq -c | kagg sum -v 1 --no-header',
  '200\n200\n404\n',
  '--from aligned',
);
