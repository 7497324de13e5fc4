// A table's numbers as doubles, which are near enough to show that one of them is a sum of others.
import { parseNumbers } from '../../../columns/reading/parse.js';
import type { Texts } from '../../../columns/texts/texts.js';
import { Decimal } from '../../../scalars/decimal.js';
import { marksThatFit, splitNumber, type DecimalMark } from '../../../scalars/number-parts.js';
import { range } from '../../../kernel/ranges.js';
import { DURATION, SIZE } from '../../../scalars/quantities.js';
import { markShown } from '../../evidence.js';
import { mayBeValue } from '../cells.js';

/** The sum of some cells of a column, and how many of them are not zero. */
export interface Sum {
  value: number;
  addends: number;
}

export const NO_SUM: Sum = { value: 0, addends: 0 };

/** It has no mark that could be for thousands. */
const PLAIN = /^-?\d+(?:\.(?!\d{3}$)\d+)?$/;

const CLOCK = /^\d+(?::[0-5]\d){1,2}(?:\.\d+)?$/;
const HAS_UNIT = /^\d[\d.,]* ?[a-zµ][\w ]*$/i;

const BLOCK = 1024;
const UNIT_ROWS = 30;
/** A rounded total is taken to be right to one part in so many. */
const LEAST_PRECISION = 20;

/** Finding so many cells takes no longer than setting out to find one. */
const FEW_ROWS = 2000;

/** One cell of a column, without finding all the others if they have not been. */
export function cellAt(cells: Texts, row: number): string {
  return cells.length <= FEW_ROWS ? cells.at(row) : cells.take(Int32Array.of(row)).at(0);
}

/** One column's numbers. A cell that holds none is 0, which adds nothing and shows nothing. */
export class Figures {
  private shown?: { mark?: DecimalMark };
  private isMixed?: boolean;
  private hasBlocks?: boolean;
  private every?: Float64Array;
  private running?: { values: Float64Array; addends: Int32Array };

  constructor(private readonly cells: Texts) {}

  at(row: number): number {
    return this.every?.[row] ?? this.read(cellAt(this.cells, row));
  }

  all(): Float64Array {
    if (this.every) return this.every;
    const { vector, unparsed } = parseNumbers(this.cells, this.mark() ?? 'doubtful');
    const every = new Float64Array(this.cells.length);
    for (let row = 0; row < every.length; row++) every[row] = vector.estimate(row) || 0;
    for (const row of unparsed) every[row] = this.read(this.cells.at(row));
    return (this.every = every);
  }

  /** The significant digits of a figure as it is written: `2G` has one, and so has 4096 among sizes of whole blocks. */
  digitsAt(row: number): number {
    const cell = this.cell(row);
    const isOfBlocks =
      /^\d{4,6}$/.test(cell) && (this.hasBlocks ??= this.all().every((figure) => figure % BLOCK === 0));
    const text = isOfBlocks ? String(Number(cell) / BLOCK) : cell;
    return text.replace(/\D/g, '').replace(/^0+|0+$/g, '').length;
  }

  /** How far a total may be off because it is rounded to a larger unit than its parts, as `2.0G` may. */
  slackAt(row: number): number {
    const cell = this.mixesUnits() ? this.cell(row) : '';
    if (!HAS_UNIT.test(cell)) return 0;
    return this.at(row) / Math.max(Number(cell.replace(/\D/g, '')), LEAST_PRECISION);
  }

  sumBefore(row: number): Sum {
    const { values, addends } = (this.running ??= runningSums(this.all()));
    return { value: values[row], addends: addends[row] };
  }

  private cell(row: number): string {
    return this.every ? this.cells.at(row) : cellAt(this.cells, row);
  }

  private mark(): DecimalMark | undefined {
    return (this.shown ??= { mark: markShown(this.cells) }).mark;
  }

  private mixesUnits(): boolean {
    if (this.isMixed !== undefined) return this.isMixed;
    const { length } = this.cells;
    const rows = Int32Array.of(
      ...range(0, Math.min(length, UNIT_ROWS)),
      ...range(Math.max(length - UNIT_ROWS, 0), length),
    );
    const cells = this.cells
      .take(rows)
      .strings()
      .filter((cell) => /[1-9]/.test(cell));
    const units = new Set(cells.map((cell) => cell.replace(/[-\d.,\s]/g, '')));
    return (this.isMixed = units.size > 1 || cells.some((cell) => /[a-z] ?\d/i.test(cell)));
  }

  private read(cell: string): number {
    if (PLAIN.test(cell)) return Number(cell);
    const quantity =
      CLOCK.test(cell) || (HAS_UNIT.test(cell) && this.mixesUnits()) ? quantityIn(cell, this.mark()) : undefined;
    if (quantity !== undefined) return quantity;
    const parts = mayBeValue(cell) && !/\d[-/:]\d/.test(cell) ? splitNumber(cell) : undefined;
    const marks = parts ? marksThatFit(parts.digits) : [];
    if (!parts || marks.length === 0) return 0;
    // Where no cell shows the mark, `1.200` beside `300` has thousands, and beside its like the scale is of no matter.
    const mark = marks.length === 1 ? marks[0] : this.mark();
    const digits = parts.digits.replace(/\D/g, (sign) => (mark && sign === (mark === 'point' ? '.' : ',') ? '.' : ''));
    return Number(`${parts.isNegative ? '-' : ''}${digits}e${parts.exponent}`);
  }
}

/** A duration or a size, in whichever unit. The last field of a clock counts as one. */
export function quantityIn(cell: string, mark?: DecimalMark): number | undefined {
  if (CLOCK.test(cell)) return cell.split(':').reduce((sum, field) => 60 * sum + Number(field), 0);
  if (!HAS_UNIT.test(cell)) return undefined;
  const value = [DURATION, SIZE]
    .map(({ read }) => read(cell, mark ?? 'doubtful'))
    .find((each) => each instanceof Decimal);
  return value?.toNumber();
}

function runningSums(figures: Float64Array): { values: Float64Array; addends: Int32Array } {
  const [values, addends] = [new Float64Array(figures.length + 1), new Int32Array(figures.length + 1)];
  for (let row = 0; row < figures.length; row++) {
    values[row + 1] = values[row] + figures[row];
    addends[row + 1] = addends[row] + (figures[row] === 0 ? 0 : 1);
  }
  return { values, addends };
}

export function plus({ value, addends }: Sum, figure: number): Sum {
  return { value: value + figure, addends: addends + (figure === 0 ? 0 : 1) };
}

export function minus(sum: Sum, part: Sum): Sum {
  return { value: sum.value - part.value, addends: sum.addends - part.addends };
}

/** Sums of doubles drift, and a large total may be rounded. One that is off by many units is another figure. */
export function isExactly(figure: number, value: number): boolean {
  const size = Math.abs(figure);
  return Math.abs(figure - value) <= Math.min(1e-9 * size, Math.max(8, 1e-13 * size));
}

/** A total of rounded figures may be off by half a unit for each. */
export function isNearly(figure: number, value: number, addends: number): boolean {
  return isExactly(figure, value) || Math.abs(figure - value) <= Math.min(addends / 2, Math.abs(figure) / 500);
}

/** How many significant digits a figure has, if it is this value. */
export function exactDigits(figure: number, value: number): number {
  return isExactly(figure, value)
    ? Math.abs(figure)
        .toExponential(11)
        .replace(/0*e.*|\./g, '').length
    : 0;
}
