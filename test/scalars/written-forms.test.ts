import { expect, test } from 'vitest';
import { readDate } from '../../src/scalars/date-text.js';
import { readNumber } from '../../src/scalars/number-text.js';

test.each([
  ["1'234.5", 'point', '1234.5'],
  ['12,34,567', 'point', '1234567'],
  ['1.234', 'comma', '1234'],
  ['5-', 'point', '-5'],
  ['−5', 'point', '-5'],
  ['\u20115', 'point', '-5'],
  ['－5', 'point', '-5'],
  ['-$5', 'point', '-5'],
  ['5 CHF', 'point', '5'],
])('reads %s with a decimal %s as %s', (text, rule, digits) => {
  expect(String(readNumber(text, rule).value)).toBe(digits);
});

test.each(['1,23.4', '--5', '(-5)', '(5', '1 2', '1e', '.', '5-3', '$5€'])('does not take %s for a number', (text) => {
  expect(readNumber(text, 'point')).toHaveProperty('reason');
});

test.each([
  ['2000-02-29', '2000-02-29T00:00:00Z'],
  ['20240301T101112Z', '2024-03-01T10:11:12Z'],
  ['Mar 1, 2024 12:05 AM', '2024-03-01T00:05:00Z'],
  ['1 March 2024 12:05 pm', '2024-03-01T12:05:00Z'],
  ['March 1st, 2024 at 3:00\u202fPM', '2024-03-01T15:00:00Z'],
  ['22nd of March 2024, at 15:00', '2024-03-22T15:00:00Z'],
  ['15.12.2023 15:00 Uhr', '2023-12-15T15:00:00Z'],
  ['0099-01-01', '0099-01-01T00:00:00Z'],
])('reads the clock of %s', (text, iso) => {
  expect(readDate(text).clock).toBe(Date.parse(iso) / 1000);
});

test.each(['1900-02-29', '2024-13-01', '2024-01-01T10:60', '1 Foo 2024', '13/13/2024', '2024-01/02'])(
  'does not take %s for a date',
  (text) => {
    expect(readDate(text)).toHaveProperty('reason');
  },
);
