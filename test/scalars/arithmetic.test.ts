import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare, exact, minus, nearest, over, plain, plus, printed, times, total } from '../support/exact.js';
import { write } from '../support/folder.js';
import { anyNumber, engine, holds, listOf, NUMBERS } from '../support/generators.js';
import { evaluate, rowsOf } from '../support/library.js';
import { callOf, csvOf, groupsOf, ORACLES } from '../support/oracles.js';

const NAMES = ['sum', 'min', 'max', 'mean', 'weighted_mean', 'var', 'stddev', 'cov', 'median', 'p99', 'quantile'];
const quotient = (a, b) => (b[0] === 0n ? '' : printed(nearest(over(a, b))));

describe.each(Object.entries({ ...NUMBERS, mixed: anyNumber }))('on %s numbers', (_, number) => {
  const row = fc.record({ k: fc.constantFrom('a', 'b', 'c'), x: number, y: number, s: fc.constant('') });

  test('aggregates equal BigInt arithmetic', () =>
    holds(12, listOf(row, 1, 200), engine, async (rows, options) => {
      const aggregates = [...NAMES.map(callOf), 'sum(x * y - x)'];
      const results = await rowsOf({ aggregates, key: 'k', files: write('in.csv', csvOf(rows)), ...options });
      const found = results.map(({ k, ...answers }) => [
        k,
        ...Object.values(answers).map((answer) => (answer === null ? '' : printed(answer))),
      ]);
      const expected = groupsOf(rows).map(([key, own]) => [
        key,
        ...NAMES.map((name) => ORACLES[name].answer(own)),
        plain(total(own.map(({ x, y }) => minus(times(exact(x), exact(y)), exact(x))))),
      ]);
      expect(found).toEqual(expected);
    }));

  test.each([
    ['a + b', (a, b) => plain(plus(a, b))],
    ['a - b', (a, b) => plain(minus(a, b))],
    ['a * b', (a, b) => plain(times(a, b))],
    ['a / b', quotient],
    ['if(a < b, -1, if(a = b, 0, 1))', (a, b) => String(compare(a, b))],
  ])('%s equals BigInt arithmetic', (expression, oracle) =>
    holds(6, listOf(fc.tuple(number, number), 1, 200), async (pairs) => {
      const found = await evaluate(expression, `a,b\n${pairs.join('\n')}`);
      expect(found.map((text) => text && printed(text))).toEqual(pairs.map((pair) => oracle(...pair.map(exact))));
    }),
  );
});

describe('on numbers at and beyond the ends of the range of doubles', () => {
  const far = fc
    .tuple(fc.integer(), fc.integer({ min: -370, max: 370 }))
    .map(([digits, power]) => `${digits}e${power}`);

  test.each([
    ['a + b', (a, b) => plain(plus(a, b))],
    ['a * b', (a, b) => plain(times(a, b))],
    ['if(a < b, -1, if(a = b, 0, 1))', (a, b) => String(compare(a, b))],
  ])('%s is exact', (expression, oracle) =>
    holds(6, listOf(fc.tuple(far, far), 1, 200), async (pairs) => {
      const found = await evaluate(expression, `a,b\n${pairs.join('\n')}`);
      expect(found.map(printed)).toEqual(pairs.map((pair) => oracle(...pair.map(exact))));
    }),
  );

  test('sums, extremes and medians are exact', () =>
    holds(12, listOf(fc.record({ x: far }), 1, 200), engine, async (rows, options) => {
      const names = ['sum', 'min', 'max', 'median'];
      const files = write('in.csv', `x\n${rows.map(({ x }) => x).join('\n')}`);
      const [answers] = await rowsOf({ aggregates: names.map(callOf), files, totalRows: 'keep', ...options });
      expect(Object.values(answers).map(printed)).toEqual(names.map((name) => ORACLES[name].answer(rows)));
    }));

  test.each([
    ['a / b', '1.00000000000000005e300,1e-100', '1.0000000000000001e400'],
    ['a / b', '1.0000000000000000499999e300,1e-100', '1e400'],
    ['a / b', '-2e-300,3e100', '-6.6666666666666667e-401'],
    ['sqrt(a * b)', '2e400,1e400', '1.4142135623730950e400'],
    ['sqrt(a * b)', '2e-400,1e-400', '1.4142135623730950e-400'],
  ])('%s of %s has the nearest 17 digits', async (expression, cells, answer) =>
    expect((await evaluate(expression, `a,b\n${cells}`)).map(printed)).toEqual([plain(exact(answer))]),
  );
});
