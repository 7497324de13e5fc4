import { expect, test } from 'vitest';
import { prints, run } from '../support/command.js';

prints(
  'prints the same at any partitions and threads',
  `for flags in '-p 1' '-p 4 -j 1' '-p 4 -j 2' '-p 300 -j 3'; do kagg 'sum(score), mode(score), last(subject)' -k name $flags "$FIXTURES/grades.csv"; done`,
  '',
  'name,sum_score,mode_score,last_subject\n张三,422,83,语文\n李四,384,74,语文\n王五,409,91,语文\n'.repeat(4),
);

test('explains the input, the shape, each partition and the merge, apart from the result', () => {
  const { stdout, stderr } = run('kagg sum -k k -v v -p 2 --explain in.csv', { 'in.csv': 'k,v\na,1\nb,2\na,4\na,8\n' });
  expect(stdout).toBe('k,sum_v\na,13\nb,2\n');
  expect(stderr).toMatchInlineSnapshot(`
    "shape: row → (key: (k), value tuple: (v))
    combiner: sum(v)
    in.csv: CSV, comma-separated (no other fits); 2 columns; a header on line 1 (the query names a column of it); decimal point (nothing shows another)
    partition 1: bytes 4–12, 2 rows, 2 keys
      (a) → sum(v) = 1
      (b) → sum(v) = 2
    partition 2: bytes 12–20, 2 rows, 1 key
      (a) → sum(v) = 12
    merge: 2 partitions, from left to right, into 2 keys
      (a) → sum(v) = 13
      (b) → sum(v) = 2
    "
  `);
});

test('cuts a file into exactly as many partitions as asked, some empty', () => {
  expect(run('kagg count -p 9 --explain in.csv', { 'in.csv': 'v\n1\n2\n' }).stderr.match(/^partition /gm)).toHaveLength(
    9,
  );
});
