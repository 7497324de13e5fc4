// A pasted column of amounts has commas, and no delimiter.
import { marksThatFit, splitNumber, type DecimalMark, type NumberParts } from '../../scalars/number-text.js';
import { decide, type Decision, type Rule } from '../rule.js';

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

const RULES: Rule<Amounts, 'one column' | 'doubt'>[] = [
  {
    verdict: 'one column',
    because: 'a currency stands beside thousands',
    holds: ({ parts }) => allFit(parts, 'point') && parts.every(({ currency }) => currency !== undefined),
  },
  {
    verdict: 'one column',
    because: 'no cell would be written 050.50',
    holds: ({ parts }) => allFit(parts, 'point') && parts.some(({ digits }) => /,0\d\d\.\d/.test(digits)),
  },
  {
    verdict: 'one column',
    because: 'a flag says that the comma is decimal',
    holds: ({ parts, decimal }) => decimal === 'comma' && allFit(parts, 'comma'),
  },
  {
    verdict: 'doubt',
    because: 'its comma may be decimal, or may part two cells',
    holds: ({ parts, hasWholeLines }) =>
      !hasWholeLines &&
      allFit(parts, 'comma') &&
      parts.every(({ currency, impliesPoint }) => currency && !impliesPoint),
  },
];

export function judgeAmounts(text: string, decimal?: DecimalMark): Decision<'one column' | 'doubt'> | undefined {
  const lines = text.replace(NAME_WITH_COMMA, '').split('\n').filter(Boolean);
  const parts: NumberParts[] = [];
  for (const line of lines.filter((each) => each.includes(','))) {
    const own = splitNumber(line);
    if (!own || own.hasUnit) return undefined;
    parts.push(own);
  }
  return parts.length > 0 ? decide(RULES, { parts, hasWholeLines: parts.length < lines.length, decimal }) : undefined;
}
