import { describe, expect, test } from 'vitest';
import { lines, output, prints, refusesData } from '../support/command.js';

const column = (...cells) => `x,n\n${cells.map((cell) => `${cell},1\n`).join('')}`;

describe('--sort', () => {
  test.each([
    ['percentages', ['-5%', '8.5%', '9%', '15%']],
    ['numbers with one unit', ['9 kg', '10 kg', '100 kg']],
    ['sizes', ['800M', '1.5G', '12G']],
    ['durations', ['900ms', '2s', '1h30m']],
    ['times of day', ['12:30 AM', '9:00 AM', '12:15 PM', '1:00 PM']],
    ['times on a stopwatch', ['9:05', '59:30', '1:02:10']],
    ['months', ['Jan', 'February', 'apr', 'NA']],
    ['months of years', ['Dec 2023', 'Jan 2024', 'Feb 2024']],
    ['weekdays', ['Mon', 'Fri', 'Sun']],
    ['text, where one cell has another form', ['Apr', 'Jan', 'Julia']],
    ['text, where the units are unlike', ['10 kg', '9 lb']],
  ])('puts %s in order', (_, cells) => {
    const sorted = output(`kagg 'sum(n) as n' -k x --sort x`, column(...cells.toReversed()));
    expect(sorted).toBe(column(...cells));
  });

  prints(
    'keeps text(x) as text',
    `kagg 'sum(n) as n' -k x --sort 'text(x)'`,
    column('Jan', 'Feb'),
    column('Feb', 'Jan'),
  );

  test('judges the form over all the groups', () => {
    const sizes = `x,n\n${lines(150_000, (index) => `${index + 1}K,1`)}`;
    const highest = (input) =>
      output(`kagg 'sum(n) as n' -k x --sort -x --limit 1 -j 2 --memory 4M in.csv`, { 'in.csv': input });
    expect(highest(sizes)).toBe(column('150000K'));
    expect(highest(`${sizes}0x,1\n`)).toBe(column('9K'));
  });
});

describe('a comparison of texts', () => {
  for (const [condition, cell, hint] of [
    ["x > '10%'", '9%', 'number(x)'],
    ["x > '10 kg'", '500 g', 'number(x)'],
    ["x between '8:00' and '11:00'", '9:00', 'duration(x)'],
    ["x > '09:00'", '8:45', 'duration(x)'],
    ["x < '10:00 AM'", '9:00 AM', 'time of day'],
    ["x >= 'Mar 2024'", 'Apr 2024', "date(x, '%b %Y')"],
    ["x <= 'Fri'", 'Mon', 'x in (…)'],
  ]) {
    refusesData(`refuses ${condition} for ${cell}`, `kagg count --skip-bad -w "${condition}"`, column(cell), hint);
  }
  refusesData('refuses two columns', `kagg count -w 'a > b'`, 'a,b,n\n900M,2G,1\n', 'bytes(a)');
  refusesData('refuses greatest', `kagg 'first(greatest(a, b))'`, 'a,b,n\n900M,2G,1\n', 'bytes(a)');
  refusesData('refuses in --having', `kagg count -k x --having "x > 'Jan'"`, column('Feb'), 'ordered as text');

  const counts = (behaviour, condition, cells, count) =>
    prints(behaviour, `kagg count -w "${condition}"`, column(...cells), `count\n${count}\n`);
  counts('answers where both orders agree', "x >= '09:00'", ['08:59:59', '09:00:00', '17:30'], 2);
  counts('leaves other words alone', "x < 'Mar'", ['Ann', 'Julia', 'Zoe'], 2);
  counts('orders text(x) as text', "text(x) > '10%'", ['9%'], 1);
  counts('does not judge a row that is not reached', "n > 1 and x > '10%'", ['9%'], 0);
});
