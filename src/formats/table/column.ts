import { createRequire } from 'node:module';
import type stringWidth from 'string-width';
import { TOTAL, type Cell, type Heading } from '../../columns/grid.js';
import { CellType } from '../../columns/texts.js';
import { Decimal } from '../../scalars/decimal.js';
import { visible } from '../../base/text.js';

const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;
/** A long fraction keeps this many places, or this many digits after its leading zeros. */
const PLACES = 4;

let measure: typeof stringWidth | undefined;

export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  // In the command's CommonJS bundle, a default import of an ES module would be the whole module.
  measure ??= (createRequire(import.meta.url)('string-width') as { default: typeof stringWidth }).default;
  return measure(text);
}

/** One column of a table, ready to be padded. */
export class TableColumn {
  readonly name: string;
  readonly texts: string[];
  readonly isNumeric: boolean;
  width: number;

  constructor(
    readonly heading: Heading,
    cells: readonly Cell[],
    shortensFractions: boolean,
  ) {
    const isNumber = (cell: Cell): boolean => cell.type !== CellType.Text && PLAIN_NUMBER.test(cell.text);
    const filled = cells.filter((cell) => cell.text !== '' && cell !== TOTAL);
    const isAnswer = heading.role === 'number' || heading.role === 'count';
    this.isNumeric = filled.length > 0 ? 2 * filled.filter(isNumber).length > filled.length : isAnswer;
    this.name = visible(heading.name);
    const shortens = shortensFractions && heading.role === 'number';
    const texts = cells.map((cell) => (shortens && isNumber(cell) ? shortFraction(cell.text) : visible(cell.text)));
    this.texts = this.isNumeric ? withPointsInLine(texts) : texts;
    this.width = this.texts.reduce((widest, text) => Math.max(widest, widthOf(text)), widthOf(this.name));
  }

  padded(text: string): string {
    const fitted = cut(text, this.width);
    const padding = ' '.repeat(this.width - widthOf(fitted));
    return this.isNumeric ? padding + fitted : fitted + padding;
  }
}

/** Drops digits and says so; what is left is never rounded, so every digit shown is true. */
function shortFraction(text: string): string {
  const [whole, fraction = ''] = text.split('.');
  const kept = PLACES + (Decimal.parse(whole).sign === 0 ? fraction.search(/[1-9]|$/) : 0);
  return fraction.length > kept + 2 ? `${whole}.${fraction.slice(0, kept)}…` : text;
}

function withPointsInLine(texts: string[]): string[] {
  const tailOf = (text: string): number => /\.\d+…?$/.exec(text)?.[0].length ?? 0;
  const longest = texts.reduce((most, text) => Math.max(most, tailOf(text)), 0);
  return texts.map((text) => text + ' '.repeat(longest - tailOf(text)));
}

function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = '';
  for (const { segment } of new Intl.Segmenter('en').segment(text.slice(0, 20 * width))) {
    if (widthOf(kept + segment) >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}
