// Picks each row from one of two columns. Results are in scratch memory.
import { bytesAt, doublesAt, integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { chooseNumbers, chosen } from './choose-items.js';
import { Dates } from '../dates/dates.js';
import { Texts } from '../texts/texts.js';
import { Truths } from '../truths.js';
import { asTexts, type Vector } from '../vector.js';

/** Whether each row is missing. */
export function missingIn(vector: Vector): Truths {
  return Truths.written(vector.length, (out) => {
    const rows = vector.length;
    if (vector.type === 'text') kernel.markEmpty(vector.spans().byteOffset, rows, out);
    else if (vector.type === 'condition') kernel.markUnknown(scratch.place(vector.values), rows, out);
    else kernel.markNaN(scratch.place(vector.type === 'date' ? vector.clocks : vector.units), rows, out);
  });
}

/** `a` where the condition is true, and else `b`. Columns of two types give text. */
export function choose(condition: Truths, a: Vector, b: Vector): Vector {
  if (a.type === 'number' && b.type === 'number') return chooseNumbers(condition, a, b);
  const rows = condition.length;
  const bytes = (x?: Uint8Array, y?: Uint8Array): Uint8Array | undefined =>
    (x ?? y) &&
    new Uint8Array(bytesAt(chosen(condition, 1, x ?? new Uint8Array(rows), y ?? new Uint8Array(rows)), rows));
  if (a.type === 'condition' && b.type === 'condition') return new Truths(bytes(a.values, b.values)!);
  if (a.type === 'date' && b.type === 'date') {
    const clocks = doublesAt(chosen(condition, 8, a.clocks, b.clocks), rows);
    const nanos = integersAt(chosen(condition, 4, a.nanos, b.nanos), rows);
    const offsets = integersAt(chosen(condition, 4, a.offsets, b.offsets), rows);
    return new Dates(clocks, nanos, offsets, bytes(a.grains, b.grains));
  }
  const [x, y] = [asTexts(a), asTexts(b)];
  return Texts.ofSpans(integersAt(chosen(condition, 8, x.spans(), y.spans()), 2 * rows), bytes(x.types, y.types));
}
