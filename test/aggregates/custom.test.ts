import { describe, expect, test } from 'vitest';
import { lines, prints, refusesCommand, refusesData, run } from '../support/command.js';

const ROWS = 'k,s,v\na,x,1\nb,y,5\na,,2\na,z,4\n';
const given = (module, rows = ROWS) => ({ 'own.mjs': module, 'in.csv': rows });
const OWN = '--aggregator own.mjs in.csv';
const SUM = 'seqOp: (a, v) => a + v, combOp: (a, b) => a + b';

prints(
  "runs Spark's three forms on threads",
  `kagg folded,reduced,combined -k k -v v -p 4 -j 2 ${OWN}`,
  given(`
  export const folded = { zeroValue: 0, ${SUM} };
  export const reduced = { reduce: (a, b) => a * b };
  export const combined = { createCombiner: (v) => [v], mergeValue: (a, v) => [...a, v],
    mergeCombiners: (a, b) => [...a, ...b], finish: (a) => a.join('>') };`),
  'k,folded_v,reduced_v,combined_v\na,7,8,1>2>4\nb,5,5,5\n',
);
prints(
  'hands over the tuple, and a fresh zero for each key',
  `kagg seen -k k -v s,v -p 3 --to jsonl ${OWN}`,
  given('export const seen = { zeroValue: [], seqOp: (a, v) => (a.push(v), a), combOp: (a, b) => a.concat(b) };'),
  '{"k":"a","seen":[["x",1],[null,2],["z",4]]}\n{"k":"b","seen":[["y",5]]}\n',
);
prints(
  'starts from the zero in each partition, whatever the threads',
  `for flags in '-j 1' '-j 2' '-p 3 -j 2'; do kagg biased -v v --no-output-header $flags ${OWN}; done`,
  given(`export const biased = { zeroValue: 100, ${SUM} };`, 'v\n1\n2\n3\n'),
  '106\n106\n306\n',
);
refusesData(
  'names the aggregate, function, key and row of an exception',
  `kagg picky -k k -v v -p 2 -j 2 ${OWN}`,
  given(
    'export const picky = { zeroValue: 0, seqOp(a, v) { if (v === 5) throw new Error("no fives"); return a; }, combOp: (a) => a };',
  ),
  'picky',
  'seqOp',
  '"b"',
  'in.csv:3',
  'no fives',
);
refusesData(
  'names the key whose finish throws',
  `kagg late -k k -v v ${OWN}`,
  given('export const late = { reduce: (a) => a, finish() { throw new Error("no end"); } };'),
  'late',
  'finish',
  '"a"',
  'no end',
);
refusesData(
  'refuses a state that is not plain data',
  `kagg odd -k k -v v -p 2 -j 2 ${OWN}`,
  given('export const odd = { createCombiner: () => () => 1, mergeValue: (a) => a, mergeCombiners: (a) => a };'),
  'plain data',
);
refusesCommand(
  "refuses a built-in's name",
  `kagg sum -v v ${OWN}`,
  given('export const sum = { reduce: (a) => a };'),
  'built-in',
);
refusesCommand(
  'refuses an export of no known form',
  `kagg half -v v ${OWN}`,
  given('export const half = { seqOp: (a) => a };'),
  'half',
  'combOp',
);
refusesCommand('refuses a module that does not parse', `kagg x -v v ${OWN}`, given('export const = ;'), 'own.mjs');
refusesData(
  'gives no partial answer when a worker dies',
  `kagg fatal -v v -p 8 -j 2 ${OWN}`,
  given(
    `
  import { existsSync, writeFileSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  export const fatal = { reduce(a) {
    if (!isMainThread) { writeFileSync('dying', ''); process.exit(0); }
    for (const limit = Date.now() + 10000; !existsSync('dying') && Date.now() < limit; );
    return a;
  } };`,
    `v\n${lines(400, () => 1)}`,
  ),
  /worker|thread/,
);

describe('verify', () => {
  const verify = (definition) =>
    run(
      `kagg verify own -k k -v v ${OWN}`,
      given(`export const own = ${definition};`, `k,v\n${lines(12, (i) => `${i % 2},${(i * i + 1) / 10}`)}`),
    );

  test('passes a lawful aggregate despite rounding noise', () => {
    expect(verify(`{ zeroValue: 0, ${SUM} }`)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('the laws hold'),
    });
  });

  test.each([
    ['the zero is not neutral', `{ zeroValue: 3, ${SUM} }`],
    ['the merge is not associative', '{ reduce: (a, b) => (a + b) / 2 }'],
    ['the merge disagrees with the fold', '{ zeroValue: 0, seqOp: (a, v) => a + v, combOp: (a, b) => Math.max(a, b) }'],
  ])('reports with an example that %s', (law, definition) => {
    expect(verify(definition)).toMatchObject({ status: 1, stdout: expect.stringMatching(`^own: ${law}\n  .*\\d`) });
  });
});

describe('a finish that changes its state', () => {
  const POPPED = `export const popped = { zeroValue: [], seqOp: (a, v) => (a.push(v), a), combOp: (a, b) => a.concat(b),
    finish: (a) => a.pop() };`;
  prints(
    'leaves the totals right',
    `kagg popped -k k -v v --totals ${OWN}`,
    given(POPPED),
    'k,popped_v\na,4\nb,5\n(total),5\n',
  );
  prints(
    'is called once for a key that is sorted by text',
    `kagg popped -k k -v v --sort k --limit 1 ${OWN}`,
    given(POPPED, `k,v\n${lines(120_000, (index) => `key${index % 12_000},${Math.floor(index / 12_000)}`)}`),
    'k,popped_v\nkey0,9\n',
  );
});

test('verify takes no difference of large integers for rounding', () => {
  const files = given(`export const own = { zeroValue: 1, ${SUM} };`, 'k,v\na,1700000000000\na,1700000000100\n');
  expect(run(`kagg verify own -k k -v v ${OWN}`, files)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('not neutral'),
  });
});

describe('what would print as nothing is refused', () => {
  const finishing = (finish) => given(`export const f = { reduce: Math.max, finish: ${finish} };`);
  refusesData('a promise', `kagg f -v v ${OWN}`, finishing('async (a) => a'), /"f": finish .* a promise/);
  refusesData('a function', `kagg f -v v ${OWN}`, finishing('(a) => () => a'), /"f": finish .* a function/);
  refusesData(
    'a getter of a class',
    `kagg f -v v ${OWN}`,
    given(`class Box { get size() { return 1; } }
      export const f = { createCombiner: () => new Box(), mergeValue: (a) => a, mergeCombiners: (a) => a };`),
    'would lose its "size"',
  );
});
