import { add } from '../columns/numbers/arithmetic.js';
import type { Aggregate } from './contract.js';
import { extremeOf, type Direction } from './states/extremes.js';
import { textExtremeOf } from './states/text-extremes.js';
import { winnerOf } from './states/winners.js';

function extreme(usage: string, help: string, direction: Direction): Aggregate {
  return {
    usage,
    help,
    parameters: ['ordered'],
    returns: 'argument',
    bind(call) {
      if (call.types[0] === 'number') return call.need(extremeOf(0, direction));
      return call.need(call.types[0] === 'date' ? winnerOf(0, 0, direction) : textExtremeOf(0, direction));
    },
  };
}

function argExtreme(usage: string, help: string, direction: Direction): Aggregate {
  return {
    usage,
    help,
    parameters: ['picked', 'ordered'],
    returns: 'argument',
    bind: ({ need }) => need(winnerOf(1, 0, direction)),
  };
}

export const min = extreme('min(x)', 'the lowest number or earliest date; text needs min(text(x))', -1);
export const max = extreme('max(x)', 'the highest number or latest date; text needs max(text(x))', 1);
export const argmin = argExtreme('argmin(x, by)', 'x in the row with the lowest by; the earliest wins a tie', -1);
export const argmax = argExtreme('argmax(x, by)', 'x in the row with the highest by; the earliest wins a tie', 1);

export const range: Aggregate = {
  usage: 'range(x)',
  help: 'the highest number less the lowest',
  parameters: ['number'],
  returns: 'number',
  bind({ need }) {
    const lowest = need(extremeOf(0, -1));
    const highest = need(extremeOf(0, 1));
    return (groups) => add(highest(groups), lowest(groups), -1);
  },
};
