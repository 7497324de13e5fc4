import { PRINT_ROOM } from '../../kernel/bindings.generated.js';
import { round } from './arithmetic.js';
import type { Numbers } from './numbers.js';
import { operand } from './results.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { CellType, Texts } from '../texts/texts.js';

/** Plain digits with no trailing zeros, or with exactly `places` places. */
export function printNumbers(numbers: Numbers, places?: number): Texts {
  if (places !== undefined) return printFixed(numbers, places);
  const rows = numbers.length;
  const spans = scratch.integers(rows * 2);
  const unprinted = scratch.address(rows * 4);
  const units = scratch.place(numbers.units);
  const limbs = scratch.place(numbers.limbs);
  const text = scratch.address(rows * PRINT_ROOM);
  const count = kernel.printNumbers(units, numbers.scale, limbs, rows, text, spans.byteOffset, unprinted);
  const left = count > 0 ? printLimbs(numbers, unprinted, count, spans) : 0;
  const texts = Texts.ofSpans(spans).typed(CellType.Number);
  return texts.patched(integersAt(unprinted, left), (row) => numbers.at(row)!.toString());
}

function printLimbs(numbers: Numbers, list: number, count: number, spans: Int32Array): number {
  const rows = [operand(numbers), list, count] as const;
  return kernel.printLimbs(...rows, scratch.address(kernel.roomForLimbs(...rows)), spans.byteOffset);
}

function printFixed(numbers: Numbers, places: number): Texts {
  const plain = printNumbers(round(numbers, places, 'half-away'));
  if (places === 0) return plain;
  const rows = plain.length;
  const spans = scratch.integers(rows * 2);
  const text = scratch.address(kernel.totalLength(plain.spans().byteOffset, rows) + rows * (places + 1));
  kernel.padPlaces(plain.spans().byteOffset, rows, places, text, spans.byteOffset);
  return Texts.ofSpans(spans, plain.types);
}
