import type { Style } from './writer.js';

const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/** A bar for each value, within `width` cells. Negative values grow to the left of an axis. NaN gets no bar. */
export function barsOf(values: readonly number[], width: number, style: Style): string[] {
  const finite = values.filter(Number.isFinite);
  const lowest = finite.reduce((a, b) => Math.min(a, b), 0);
  const highest = finite.reduce((a, b) => Math.max(a, b), 0);
  const room = lowest < 0 ? width - 1 : width;
  const cellsPerUnit = room / (highest - lowest || 1);
  const leftRoom =
    lowest < 0 ? Math.min(Math.max(Math.round(-lowest * cellsPerUnit), 1), room - (highest > 0 ? 1 : 0)) : 0;

  return values.map((value) => {
    if (!Number.isFinite(value)) return '';
    const eighths = value > 0 ? Math.min(Math.max(Math.round(value * cellsPerUnit * 8), 1), (room - leftRoom) * 8) : 0;
    const right = style.positive('█'.repeat(eighths >> 3) + EIGHTHS[eighths & 7]);
    if (lowest === 0) return right;
    const halves = value < 0 ? Math.min(Math.max(Math.round(-value * cellsPerUnit * 2), 1), leftRoom * 2) : 0;
    const left = (halves % 2 === 1 ? '▐' : '') + '█'.repeat(halves >> 1);
    return ' '.repeat(leftRoom - left.length) + style.negative(left) + style.faint('│') + right;
  });
}
