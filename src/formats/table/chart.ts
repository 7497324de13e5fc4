import { Texts } from '../../columns/texts/texts.js';
import { painted, type Style } from '../writing.js';

export interface Chart {
  /** The place in the result of the column that is drawn. */
  index: number;
  width: number;
  /** The range of its values and zero. */
  lowest: number;
  highest: number;
}

const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/** A bar for each value. Negative values grow to the left of an axis. NaN gets no bar. */
export function barsOf(values: Float64Array, { width, lowest, highest }: Chart, style: Style): Texts {
  const room = lowest < 0 ? width - 1 : width;
  const cellsPerUnit = room / (highest - lowest || 1);
  const steps = (length: number, most: number): number => Math.min(Math.max(Math.round(length), 1), most);
  const leftRoom = lowest < 0 ? steps(-lowest * cellsPerUnit, room - (highest > 0 ? 1 : 0)) : 0;
  const [halves, eighths] = [leftRoom * 2, (room - leftRoom) * 8];

  /** A negative length is in halves of a cell, and a positive one in eighths. */
  function barOf(length: number): string {
    const right = length > 0 ? painted('█'.repeat(length >> 3) + EIGHTHS[length & 7], style.positive) : '';
    if (lowest === 0) return right;
    const left = length < 0 ? (length % 2 ? '▐' : '') + '█'.repeat(-length >> 1) : '';
    return ' '.repeat(leftRoom - left.length) + painted(left, style.negative) + painted('│', style.faint) + right;
  }

  const bars = ['', ...Array.from({ length: halves + 1 + eighths }, (_, index) => barOf(index - halves))];
  const codes = new Int32Array(values.length);
  values.forEach((value, row) => {
    if (!Number.isFinite(value)) return;
    const cells = Math.abs(value) * cellsPerUnit;
    codes[row] = 1 + halves + (value > 0 ? steps(cells * 8, eighths) : value < 0 ? -steps(cells * 2, halves) : 0);
  });
  return Texts.ofCodes(codes, bars);
}
