import { Texts } from '../columns/texts.js';
import { add } from '../columns/arithmetic.js';
import { scratch } from '../kernel/scratch.js';
import type { Aggregate, CallSite, Reader } from './contract.js';
import { extremeOf, type Direction } from './states/extremes.js';
import { leadersOf } from './states/leaders.js';
import { textExtremeOf } from './states/text-extremes.js';

/** The argument `cell` of the row that ranks best by the argument `by`. */
function winner({ need }: CallSite, by: number, cell: number, direction: Direction): Reader<Texts> {
  const leaders = need(leadersOf(by, [cell], direction, 1));
  return (groups) => {
    const { counts, cells } = leaders(groups);
    return pickOrEmpty(cells, counts, (start) => start);
  };
}

/** One of each key's stretch of `values`, or an empty cell for a key that has none. */
export function pickOrEmpty(values: Texts, counts: Int32Array, pick: (start: number, end: number) => number): Texts {
  if (values.length === 0) return Texts.filled(counts.length, '');
  const rows = scratch.integers(counts.length);
  const valueless: number[] = [];
  for (let key = 0, start = 0; key < counts.length; start += counts[key++]) {
    rows[key] = counts[key] === 0 ? 0 : pick(start, start + counts[key]);
    if (counts[key] === 0) valueless.push(key);
  }
  return values.take(rows).patched(valueless, () => '');
}

function extreme(usage: string, help: string, direction: Direction): Aggregate {
  return {
    usage,
    help,
    parameters: ['ordered'],
    returns: 'argument',
    bind(call) {
      if (call.types[0] === 'number') return call.need(extremeOf(0, direction));
      return call.types[0] === 'date' ? winner(call, 0, 0, direction) : call.need(textExtremeOf(0, direction));
    },
  };
}

function argExtreme(usage: string, help: string, direction: Direction): Aggregate {
  return {
    usage,
    help,
    parameters: ['picked', 'ordered'],
    returns: 'argument',
    bind: (call) => winner(call, 1, 0, direction),
  };
}

export const min = extreme('min(x)', 'the lowest number or earliest date; of text, as min(text(x))', -1);
export const max = extreme('max(x)', 'the highest number or latest date; of text, as max(text(x))', 1);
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
