// A pasted column of amounts has commas, and no delimiter.
import { marksThatFit, splitNumber, type DecimalMark, type NumberParts } from '../../scalars/number-parts.js';
import type { InputOptions } from '../options.js';
import { decide, type Decision, type Rule } from '../rule.js';
import type { Mentions } from '../tabular/mentions.js';

/** Lines that could each be one number. */
interface Amounts {
  /** Those that have a comma. */
  parts: NumberParts[];
  /** Whether any line has none. */
  hasWholeLines: boolean;
  decimal?: DecimalMark;
}

/** As in `Amount, USD`. */
const NAME_WITH_COMMA = /^[^\d\n,]+, [^\d\n,]+\n/;

const allFit = (parts: NumberParts[], mark: DecimalMark): boolean =>
  parts.every(({ digits }) => marksThatFit(digits).includes(mark));

const allPriced = (parts: NumberParts[]): boolean => parts.every(({ currency }) => currency !== undefined);

const RULES: Rule<Amounts, 'one column' | 'doubt'>[] = [
  {
    verdict: 'one column',
    because: 'a currency stands beside thousands',
    holds: ({ parts }) =>
      allFit(parts, 'point') &&
      parts.every(({ currency, impliesPoint, digits }) => impliesPoint || (currency && digits.includes('.'))),
  },
  {
    verdict: 'one column',
    because: 'no cell would be written 050.50',
    holds: ({ parts }) => allFit(parts, 'point') && parts.some(({ digits }) => /,0\d\d\.\d/.test(digits)),
  },
  {
    verdict: 'one column',
    because: 'a flag says what the comma is',
    holds: ({ parts, decimal }) => !!decimal && allFit(parts, decimal) && (decimal === 'comma' || allPriced(parts)),
  },
  {
    verdict: 'one column',
    because: 'some lines have no comma',
    holds: ({ parts, hasWholeLines }) =>
      hasWholeLines && allPriced(parts) && (allFit(parts, 'point') || allFit(parts, 'comma')),
  },
  {
    verdict: 'doubt',
    because: 'its comma may be part of an amount, or may part two cells',
    holds: ({ parts }) => allPriced(parts) && allFit(parts, 'comma') && !parts.some(({ impliesPoint }) => impliesPoint),
  },
];

/** Nothing, if the lines are no amounts or the command shows that they have two cells. */
export function judgeAmounts(
  text: string,
  { decimal, columns = [] }: InputOptions,
  mentions: Mentions,
): Decision<'one column' | 'doubt'> | undefined {
  const lines = text.replace(NAME_WITH_COMMA, '').split('\n').filter(Boolean);
  const parts: NumberParts[] = [];
  for (const line of lines.filter((each) => each.includes(','))) {
    const own = splitNumber(line);
    if (!own || own.hasUnit) return undefined;
    parts.push(own);
  }
  if (parts.length === 0 || columns.length > 1 || namesTwoColumns(text, mentions)) return undefined;
  return decide(RULES, { parts, hasWholeLines: parts.length < lines.length, decimal });
}

function namesTwoColumns(text: string, mentions: Mentions): boolean {
  const name = NAME_WITH_COMMA.exec(text)?.[0].trim();
  return name === undefined ? mentions('c2') : !mentions(name) && name.split(', ').some(mentions);
}
