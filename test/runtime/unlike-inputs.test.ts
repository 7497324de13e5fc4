// top prints whole rows, so inputs of different shapes must be printed right or refused.
import { expect, test } from 'vitest';
import { run } from '../support/command.js';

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
