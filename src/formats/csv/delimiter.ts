// Which character parts an input's cells, where no flag says so.
import { marksThatFit, splitNumber } from '../../scalars/number-parts.js';
import { decide, type Decision, type Rule } from '../rule.js';
import { isValue, kindOfCell } from '../tabular/cells.js';
import type { Mentions } from '../tabular/mentions.js';

/** The first lines under one delimiter. */
interface Trial {
  delimiter: string;
  rows: string[][];
  /** How many rows have the usual number of fields, give or take a trailing separator. */
  fit: number;
  mentions: Mentions;
}

/** Of two that nothing tells apart, the earlier is the less likely to be there by chance. */
const DELIMITERS = ['\t', ';', ',', '|'];

/** Each compares two trials, and holds if the first is the better. */
const RULES: Rule<[Trial, Trial], 'better'>[] = [
  {
    verdict: 'better',
    because: 'the query names its columns, and the other stands only in numbers',
    holds: ([a, b]) =>
      namesIn(a) > 0 && namesIn(b) === 0 && b.delimiter === ',' && 2 * a.fit > a.rows.length && !hasStrays(a, b),
  },
  { verdict: 'better', because: 'it gives more rows the same width', holds: ([a, b]) => a.fit > b.fit },
  { verdict: 'better', because: 'the query names its columns', holds: ([a, b]) => namesIn(a) > namesIn(b) },
  { verdict: 'better', because: 'tabs are no accident', holds: ([a]) => a.delimiter === '\t' },
  {
    verdict: 'better',
    because: 'the others stand in numbers or prose',
    holds: ([a, b]) => !hasStrays(a, b) && hasStrays(b, a),
  },
  { verdict: 'better', because: 'it gives more numbers and dates', holds: ([a, b]) => valuesIn(a) > valuesIn(b) },
];

export interface Choice extends Decision<string> {
  /** One that fits as well. */
  rival?: string;
}

/** The delimiters that could make a table of this text, best first. */
export function rankDelimiters(text: string, quote: string | undefined, mentions: Mentions): Choice[] {
  const lines = withoutQuoted(text, quote)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '');
  const trials = DELIMITERS.filter((delimiter) => lines.some((line) => line.includes(delimiter)))
    .map((delimiter) => trialOf(lines, delimiter, mentions))
    .sort((a, b) => compare(a, b)?.verdict ?? 0);
  return trials.map((trial, index) => {
    const next = trials.at(index + 1);
    const decision = next ? compare(trial, next) : { because: 'no other fits' };
    return {
      verdict: trial.delimiter,
      because: decision?.because ?? 'another fits as well',
      rival: decision ? undefined : next!.delimiter,
    };
  });
}

/** Where the comma is decimal, a spreadsheet saves one column of numbers with no quotes and no separator. */
export function hasOnlyDecimalCommas(text: string): boolean {
  const lines = text.split(/[\r\n]+/).filter((line) => line.includes(','));
  const marks = lines.map((line) => marksThatFit(splitNumber(line)?.digits ?? 'none'));
  return (
    !text.includes('"') && marks.some((fits) => fits.length === 1) && marks.every((fits) => fits.includes('comma'))
  );
}

function compare(a: Trial, b: Trial): Decision<number> | undefined {
  for (const rule of RULES) {
    if (decide([rule], [a, b])) return { verdict: -1, because: rule.because };
    if (decide([rule], [b, a])) return { verdict: 1, because: rule.because };
  }
  return undefined;
}

/** What is inside a quoted cell is no evidence, whichever delimiter stands around it. */
function withoutQuoted(text: string, quote: string | undefined): string {
  if (quote === undefined || !text.includes(quote)) return text;
  const [mark, edge] = [`\\${quote}`, '[\\t;,|\\r\\n]'];
  const cell = new RegExp(
    `${mark}(?<=(?:^|${edge}) *${mark})[^${mark}]*(?:${mark}${mark}[^${mark}]*)*(?:${mark}(?= *(?:${edge}|$))|$)`,
    'g',
  );
  return text.replace(cell, (quoted) => quoted.slice(1, -1).replace(/[\t;,|\r\n]/g, ' ') || ' ');
}

function trialOf(lines: string[], delimiter: string, mentions: Mentions): Trial {
  const rows = lines.map((line) => line.split(delimiter));
  const counts = new Map<number, number>();
  for (const cells of rows.filter(({ length }) => length > 1)) {
    const widths = cells.at(-1)!.trim() === '' && cells.length > 2 ? [cells.length, cells.length - 1] : [cells.length];
    for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  }
  return { delimiter, rows, fit: Math.max(...counts.values()), mentions };
}

function namesIn({ rows, mentions }: Trial): number {
  return Math.max(...rows.map((cells) => cells.filter((cell) => mentions(cell.trim())).length));
}

function valuesIn({ rows }: Trial): number {
  return rows.flat().filter((cell) => isValue(kindOfCell(cell.trim()))).length;
}

/** Whether the other delimiter is left in a cell that is neither a number nor prose, where a space would follow it. */
function hasStrays({ rows }: Trial, { delimiter }: Trial): boolean {
  const isProse = (cell: string): boolean =>
    cell
      .split(delimiter)
      .slice(1)
      .every((piece) => piece.startsWith(' '));
  return rows.flat().some((cell) => !isProse(cell) && marksThatFit(splitNumber(cell)?.digits ?? 'none').length === 0);
}
