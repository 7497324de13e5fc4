// Numbers as people and spreadsheets write them. The kernel reads the common forms; this has the last word.
import { Decimal } from './decimal.js';
import type { Fault } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { grouped, quoted } from '../base/wording.js';
import { DOUBTFUL_SIGN, FORMS, marksThatFit, MAX_LENGTH, MONEY_UNITS, SHAPE, splitNumber } from './number-parts.js';
import type { DecimalMark, NumberParts } from './number-parts.js';

/**
 * How a column's marks are read. Without evidence the mark is a point, but `1,200` and `1.200 €` are in doubt
 * (`unsettled`). Where something speaks for a comma, a bare `1.200` is too (`doubtful`).
 */
export type MarkRule = DecimalMark | 'unsettled' | 'doubtful';

export interface WrittenNumber {
  value: Decimal;
  currency?: string;
  unit: string;
}

/** As `kubectl` has its restarts: `12 (3m ago)`. */
const REMARKED = /^-?\d[\d.,]* \([^()]+\)$/;

export function notANumber(text: string): string {
  return `${quoted(text)} is not a number`;
}

export function readNumber(text: string, rule: MarkRule, stripsUnit = false): WrittenNumber | Fault {
  if (
    text.length > LIMITS.digits &&
    /^[^a-z]*$/i.test(text.slice(0, LIMITS.digits)) &&
    digitCount(text) > LIMITS.digits
  ) {
    return { reason: `a number has more than the limit of ${grouped(LIMITS.digits)} digits`, isFatal: true };
  }
  const parts = splitNumber(text);
  const marks = parts ? marksThatFit(parts.digits) : [];
  if (text.startsWith('[') && text.endsWith(']') && !stripsUnit) return { reason: notANumber(text), ...LIST_DOUBT };
  if (!parts && REMARKED.test(text)) return { reason: notANumber(text), ...REMARK_DOUBT };
  if (!parts || marks.length === 0)
    return { reason: notANumber(text), hint: signHint(text) ?? bracketsHint(text) ?? markerHint(text), word: text };
  if (parts.hasUnit && !stripsUnit) return { reason: notANumber(text), hint: unitHint(text), maybeSound: true };

  const mark = rule === 'comma' ? 'comma' : 'point';
  if (!marks.includes(mark)) {
    return { reason: `${quoted(text)} does not fit the decimal ${mark} of this column`, ...MARK_DOUBT };
  }
  if (marks.length === 2 && isInDoubt(parts, rule)) {
    return {
      reason: `${quoted(text)} reads two ways: its mark may be decimal or for thousands`,
      ...MARK_DOUBT,
      isFatal: true,
    };
  }
  const exponent = Number(parts.exponent);
  if (Math.abs(exponent) > LIMITS.exponent) {
    return { reason: `${quoted(text)} has an exponent beyond the limit of ±${LIMITS.exponent}`, isFatal: true };
  }
  const [, whole, fraction = ''] = FORMS[mark].exec(parts.digits)!;
  const units = BigInt(whole.replace(/\D/g, '') + fraction);
  return {
    value: new Decimal(parts.isNegative ? -units : units, fraction.length - exponent),
    currency: parts.currency,
    unit: parts.unit,
  };
}

function isInDoubt({ digits, currency, unit, impliesPoint }: NumberParts, rule: MarkRule): boolean {
  if (rule === 'point' || rule === 'comma' || impliesPoint) return false;
  const isMoney = currency !== undefined || MONEY_UNITS.test(unit);
  return digits.includes(',') || (digits.includes('.') && (rule === 'doubtful' || isMoney));
}

function digitCount(text: string): number {
  return text
    .slice(0, 2 * MAX_LENGTH)
    .split(/e/i)[0]
    .replace(/\D/g, '').length;
}

/** Stands in a hint for the column's name as a query would spell it. */
export const COLUMN_SLOT = '{column}';

/** The same for a path that goes on from it, as by `[]` or `.name`. */
export function pathSlot(rest: string): string {
  return `{column${rest}}`;
}

/** Finds either, with the rest of its path. */
export const SLOTS = /\{column([^}]*)\}/g;

/** A cell with a digit is more likely a number that is written oddly, which must not be lost. */
function markerHint(text: string): string | undefined {
  if (/\d/.test(text) && !text.startsWith('#')) return undefined;
  const asAnswer = /^[yn]$/i.test(text) ? `among Y and N, upper(${COLUMN_SLOT}) = 'Y' adds up as 1 or 0; ` : '';
  return `${asAnswer}if it means missing, --na lists all such markers`;
}

/** The hint quotes what stands beside the digits, so that must be short and plain. */
function signHint(text: string): string | undefined {
  if (!/^[^'\\]{1,30}$/.test(text) || !DOUBTFUL_SIGN.test(text)) return undefined;
  const [, before, , , after] = SHAPE.exec(text) ?? [];
  if (before === undefined) return undefined;
  const sign = DOUBTFUL_SIGN.test(`${before}0`) ? before : after;
  const [replaced, within] = ['', '-'].map((minus) => `replace(${COLUMN_SLOT}, '${sign}', '${minus}')`);
  // The labels of a scale, as in `5 - Agree`, differ from row to row.
  const without = sign.startsWith(' - ') && sign === after ? `split(${COLUMN_SLOT}, ' - ', 1)` : replaced;
  return `its dash, arrow or word may or may not be a minus: ${without} takes it for none, and ${within} for one`;
}

function bracketsHint(text: string): string | undefined {
  const [opening, digit] = [text.indexOf('('), text.search(/\d/)];
  const isInBrackets = opening >= 0 && opening < digit && digit < text.lastIndexOf(')');
  if (!isInBrackets || !splitNumber(text.replace(/[()]/g, ' '))?.hasUnit) return undefined;
  const without = `number(regex_replace(${COLUMN_SLOT}, '[()]', ''))`;
  return `its brackets may or may not be a minus: ${without} takes them for none, and -${without} for one`;
}

function unitHint(text: string): string {
  if (/^[<>]/.test(text)) return `it is a limit: replace(${COLUMN_SLOT}, '${text[0]}', '') takes it for the value`;
  if (text.endsWith('…')) return 'a table cuts long fractions, and --to csv keeps them';
  if (/^="[^"]*"$/.test(text))
    return `it is guarded for a spreadsheet: regex_replace(${COLUMN_SLOT}, '^="|"$', '') is what the quotes hold`;
  if (/^'[^']*$/.test(text))
    return `it is guarded for a spreadsheet: regex_replace(${COLUMN_SLOT}, '^''', '') drops the apostrophe`;
  if (text.startsWith('=')) return 'it is a formula with no result; --footer N drops the last N rows';
  const asFraction = text.trimEnd().endsWith('%') ? `, and number(${COLUMN_SLOT}) / 100 makes a fraction of it` : '';
  return `number(${COLUMN_SLOT}) reads past a unit${asFraction}`;
}

const LIST_DOUBT = { hint: `in JSON, ${pathSlot('[]')} gives a row for each item`, maybeSound: true };
const REMARK_DOUBT = { hint: `split(${COLUMN_SLOT}, ' (', 1) is what comes before the brackets`, maybeSound: true };
const MARK_DOUBT = {
  hint: '--decimal point or --decimal comma says which mark is decimal in every column',
  maybeSound: true,
};
