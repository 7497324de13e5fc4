// top prints whole rows, so inputs of different shapes must be printed right or refused.
import { expect, test } from 'vitest';
import { prints, refusesData, run } from '../support/command.js';

const refusing = (file) => ({ status: expect.toBeOneOf([1, 2]), stdout: '', stderr: expect.stringContaining(file) });

test('top never puts a CSV line among JSON records', () => {
  const result = run('kagg top -v v a.jsonl b.csv', { 'a.jsonl': '{"k":"a","v":1}\n', 'b.csv': 'k,v\nb,2\n' });
  const asJson = { status: 0, stdout: expect.stringMatching(/^\{"k":"b","v":"?2"?\}\n$/), stderr: '' };
  expect(result).toEqual(result.status === 0 ? asJson : refusing('b.csv'));
});

test("top does not drop a later file's extra column in silence", () => {
  const { stdout, stderr } = run('kagg top -v v a.csv b.csv', { 'a.csv': 'k,v\na,1\n', 'b.csv': 'k,v,memo\nb,2,x\n' });
  expect(stdout + stderr).toContain('memo');
});

const MARKED = { 'a.csv': 'k;f\nz;0,5\n', 'b.csv': 'k,f\nz,2.375\nz,1.125\nz,7\n' };
refusesData(
  'a semicolon file makes no thousands of points among commas',
  "kagg 'sum(f)' a.csv b.csv",
  MARKED,
  'save a state',
);
prints(
  'and the hint reads each its own way',
  "kagg 'sum(f)' a.csv --save-state a; kagg 'sum(f)' b.csv --decimal point --save-state b; kagg merge a b",
  MARKED,
  'sum_f\n11\n',
);
