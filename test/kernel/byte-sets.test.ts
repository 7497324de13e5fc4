import { expect, test } from 'vitest';
import { ByteSet } from '../../src/columns/texts/spans.js';
import { Texts } from '../../src/columns/texts/texts.js';
import { withScratch } from '../../src/kernel/scratch.js';
import { rolls } from './dice.js';

test('a byte set finds the cells that a regex finds in their bytes', () =>
  rolls(20, (dice) => {
    const character = () => (dice.below(25) === 0 ? dice.pick([',', '\n', '=', ' ', 'é', '€', '\x7f']) : 'a');
    const cells = Array.from({ length: 50 }, () => Array.from({ length: dice.below(40) }, character).join(''));
    const found = withScratch(() => [...new ByteSet(/[,\n\xe2]/, /=/, / /).find(Texts.of(cells))]);
    const matches = (row) => /[,\n\xe2]|^=| $/.test(Buffer.from(cells[row]).toString('latin1'));
    expect(found).toEqual([...cells.keys()].filter(matches));
  }));
