// Constants that are times of a day, or of another span that comes round again.
import { CLOCKS, isClock, isSure, placesOf } from '../../scalars/natural-order.js';
import { errorAt, textOf } from '../syntax.js';
import { literalText, type Term } from './term.js';

const CYCLIC_CALLS = ['hour_of_day', 'month_of_year'];
const CYCLIC_FORMS = [CLOCKS.ofDay, 'weekday'];

/** `between '23:00' and '07:00'` means the night, and would hold for no row. */
export function refuseWrappedRange({ ast, isOrdered }: Term, bounds: Term[]): void {
  const [low = '', high = ''] = bounds.map(literalText);
  const wraps =
    ast.kind === 'call' && CYCLIC_CALLS.includes(ast.name.toLowerCase())
      ? parseFloat(low) > parseFloat(high)
      : CYCLIC_FORMS.some((form) => gapIn(form, low, high) > 0);
  if (!wraps || isOrdered) return;
  const [subject, from, to] = [ast, ...bounds.map((bound) => bound.ast)].map(textOf);
  const inside = `${subject} >= ${from} or ${subject} <= ${to}`;
  const isNegated = /\bnot\b/i.test(ast.source.slice(ast.end, bounds[0].ast.start));
  const hint = `one that wraps round is written ${isNegated ? 'not ' : ''}(${inside})`;
  throw errorAt(bounds[0].ast, 'this range ends before it starts', hint);
}

/** The other texts that are neither earlier nor later than a clock time, as `9:00 AM` is beside `09:00`. */
export function respellingsOfClock(text: string): string[] {
  if (!/^\s*\d/.test(text)) return [];
  const places = placesOf(text);
  const time = places.get(CLOCKS.hoursFirst) ?? NaN;
  if (!Number.isInteger(time)) return [];
  const forms = [...places.keys()].filter((form) => isClock(form) && isSure(form));
  return spellingsOf(time).filter((other) => other !== text && forms.some((form) => gapIn(form, text, other) === 0));
}

function spellingsOf(time: number): string[] {
  const [hours, minutes, seconds] = [time / 3600, (time / 60) % 60, time % 60].map(Math.floor);
  const written = (hour: number): string[] =>
    [...new Set([String(hour), padded(hour)])].flatMap((start) => [
      `${start}:${padded(minutes)}`,
      `${start}:${padded(minutes)}:${padded(seconds)}`,
    ]);
  const half = hours < 12 ? 'AM' : 'PM';
  const ends = [half, half.toLowerCase()].flatMap((word) => [word, ` ${word}`]);
  return [...written(hours), ...written(hours % 12 || 12).flatMap((clock) => ends.map((end) => clock + end))];
}

function padded(field: number): string {
  return String(field).padStart(2, '0');
}

/** NaN unless both have that form. */
function gapIn(form: string, a: string, b: string): number {
  return (placesOf(a).get(form) ?? NaN) - (placesOf(b).get(form) ?? NaN);
}
