import { expect, test } from 'vitest';
import { Texts } from '../../src/columns/texts/texts.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { call, constant } from '../../src/query/expr.js';
import { stepsOf } from '../../src/query/functions/steps.js';

const date = { op: 'column', type: 'date', column: { name: 't' } };
const inZone = (zone) => call('in zone', 'date', date, constant('text', zone));
const period = (name, of = date) => call(name, 'text', of);
const timeBin = (span, of = date) => call('time bin', 'text', of, constant('text', span));

test.each(
  [
    [period('year'), ['1999', '2000', '2001']],
    [period('quarter'), ['2023-Q3', '2023-Q4', '2024-Q1']],
    [period('month'), ['2023-11', '2023-12', '2024-01']],
    [period('week'), ['2020-W52', '2020-W53', '2021-W01']],
    [period('day'), ['2024-02-28', '2024-02-29', '2024-03-01']],
    [period('hour'), ['1969-12-31T23', '1970-01-01T00']],
    [timeBin('2w'), ['2024-02-19', '2024-03-04']],
    [timeBin('30s'), ['2024-01-01T23:59:30', '2024-01-02T00:00:00']],
    [period('hour', inZone('Asia/Kolkata')), ['2024-03-01T23', '2024-03-02T00']],
    [period('hour', inZone('America/New_York')), ['2024-03-10T00', '2024-03-10T01', '2024-03-10T03']],
    [period('hour', inZone('America/New_York')), ['2024-11-03T01', '2024-11-03T01-05:00', '2024-11-03T02']],
    [timeBin('30m', inZone('Europe/London')), ['2024-10-27T01:30', '2024-10-27T01:00Z', '2024-10-27T01:30Z']],
    [call('bin', 'number', date, constant('number', '0.1')), ['-0.1', '0', '0.1', '0.2', '0.3']],
  ].map(([key, labels]) => [labels, key]),
)('counts %j as neighbours, and back', (labels, key) =>
  withScratch(() => {
    const { toSteps, toLabels } = stepsOf(key);
    const steps = toSteps(Texts.of([...labels, '']));
    expect(Array.from(steps, (step) => step - steps[0])).toEqual([...labels.keys(), NaN]);
    expect(toLabels(steps).strings()).toEqual([...labels, '']);
  }),
);

test('has no steps for other keys', () => {
  expect([date, period('lower')].map(stepsOf)).toEqual([undefined, undefined]);
});
