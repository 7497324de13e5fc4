import { expect, test } from 'vitest';
import { lines } from '../support/command.js';
import { write } from '../support/folder.js';
import { rowsOf } from '../support/library.js';

function summary(pairs) {
  const errors = pairs.map(([estimate, truth]) => Math.abs(estimate / truth - 1));
  return { mean: errors.reduce((a, b) => a + b) / errors.length, worst: Math.max(...errors) };
}

test.each([100, 1000, 10_000, 50_000])('approx_distinct is within about a hundredth of %i', async (size) => {
  const files = write('in.csv', `v\n${lines(size, (i) => i + 1)}`);
  const aggregates = Array.from({ length: 20 }, (_, set) => `approx_distinct(v + ${set + 1}000000)`);
  const [row] = await rowsOf({ aggregates, files, threads: 1 });
  const { mean, worst } = summary(Object.values(row).map((estimate) => [estimate, size]));
  expect(mean).toBeLessThan(0.01);
  expect(worst).toBeLessThan(0.03);
});

test.each([
  ['uniform', (u) => 1000 * u],
  ['exponential', (u) => -Math.log(u)],
  ['heavy-tailed', (u) => u ** -4],
  ['negative', (u) => -Math.exp(20 * u)],
])('approx_quantile is within a hundredth of each percentile of %s values', async (_, shape) => {
  const files = write('in.csv', `v\n${lines(20_000, (i) => shape(((i + 1) * Math.SQRT2) % 1))}`);
  const ranks = Array.from({ length: 101 }, (_, rank) => rank);
  const aggregates = ranks.flatMap((rank) => [
    `approx_quantile(v, ${rank / 100}) as a${rank}`,
    `p${rank}(v) as e${rank}`,
  ]);
  const [row] = await rowsOf({ aggregates, files, threads: 1 });
  expect(summary(ranks.map((rank) => [row[`a${rank}`], row[`e${rank}`]])).worst).toBeLessThanOrEqual(0.01);
});
