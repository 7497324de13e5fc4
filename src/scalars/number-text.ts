// Numbers as people and spreadsheets write them. The kernel reads the common forms; this has the last word.
import { Decimal } from './decimal.js';
import type { Fault } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { once } from '../base/once.js';
import { grouped, quoted } from '../base/wording.js';

export type DecimalMark = 'point' | 'comma';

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

/** A number's text in pieces, with its marks not yet read. */
export interface NumberParts {
  isNegative: boolean;
  digits: string;
  exponent: string;
  currency?: string;
  /** Whether `$` or `£` leads it, as they do only where the point is decimal. */
  impliesPoint: boolean;
  hasUnit: boolean;
  /** What stands beside the digits and is no sign or currency. */
  unit: string;
}

/** What is before, the digits, the exponent and what is after. The point in `kr.50` belongs to the word. */
const SHAPE =
  /^([^\d]*?)((?:(?<![a-zA-Z])[.,])?\d(?:[\d.,'’ \u00a0\u202f\u2009]*[\d.,])?)(?:[eE]([+-]?\d+))?(?![\d.,])([^\d]*)$/;
/** The commonest case of it. */
const BARE_DIGITS = /^\d+(?:[.,]\d+)?$/;
/** In the prices `5,-` and `500/-` the dash stands for no cents, and is no minus. */
const NO_CENTS = /(?<=\d[.,])--?|(?<=\d) ?\/-$/;
/** As in `30-day`. */
const HYPHEN = /(?<=^[\d.,]+)-(?=\p{Ll}{3,}$)/u;
/** Any other dash between a word and the digits may be one too. `▲` is a rise, but in Japan a minus. */
const DOUBTFUL_SIGN = /^\D*\p{L}(?:-| - )\d|\d(?:-| - )\p{L}\D*$|^[^-+]*[▲△▼▽▴▾↑↓🔺🔻][^-+]*$/u;
/** Accounts put a loss in brackets with these units. With another word, as in `Yes (5)`, the brackets may be a remark's. */
const UNITS_OF_ACCOUNTS = /^(?:[^\p{L}]+|[kKMBTx]|m[mn]?|MM|[bB]n|bps?|pp|pts?|R)$/u;
const currencyCodes = once(() => new Set(Intl.supportedValuesOf('currency')));
/** The accounting format prints zero as a dash beside the currency. */
const DASH_FOR_ZERO = /^(?:([^\s\d-]+)\s*-|-\s*([^\s\d-]+))$/;
/** As `kubectl` has its restarts: `12 (3m ago)`. */
const REMARKED = /^-?\d[\d.,]* \([^()]+\)$/;
const SIGNS = /^(?:\+?#|-#|#-|\(#\))$/;
const CURRENCY =
  /^(?:[A-Z]{0,3}[$€£¥\u20a0-\u20c0฿￥￡]|kr\.?|zł|Kč|CHF|USD|EUR|GBP|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK|PLN)$/;
/** Money of countries that write `1.200` for thousands. These also start codes or are other units, so they stay units. */
export const MONEY_UNITS =
  /^(?:Ft|Rp|TL|lei|руб|лв|грн|din|kn|đ|Gs|IDR|HUF|CZK|BRL|TRY|RON|RUB|RSD|BGN|UAH|ISK|VND|ARS|CLP|COP)\.?$/;
/** Letters and marks that no number has, in its exponent or in its currency, and the start of a code such as `A123`. */
export const NOT_IN_NUMBERS = /[a-df-jl-qs-y:_@]|[a-z]{3}|\/(?!-$)|^[A-Z]{1,2}-?\d/;
const SPACE_GROUPS = /['’ \u00a0\u202f\u2009]/g;
const FORMS = {
  point: /^(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?:_\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?:_\d{3})+)(?:,(\d*))?$/,
};
/** No number within the limits is longer, even with a separator after every third digit. */
const MAX_LENGTH = 2 * LIMITS.digits;

export function splitNumber(text: string): NumberParts | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (BARE_DIGITS.test(text))
    return { isNegative: false, digits: text, exponent: '0', impliesPoint: false, hasUnit: false, unit: '' };
  const bare = text.trim().replace(/[−–]/g, '-').replace(HYPHEN, ' ');
  const match = SHAPE.exec(bare.replace(NO_CENTS, '')) ?? SHAPE.exec(withZeroForDash(bare));
  // A spreadsheet's #DIV/0! is no zero with a unit.
  if (!match || /^#[A-Z]/.test(match[1])) return undefined;
  const [, before, digits, exponent = '0', after] = match;
  const [opening, prefix, sign] = splitAffix(before, '-+(', '-+(');
  const [closing, suffix, end] = splitAffix(after, '-)', after.includes('(') ? '-' : '-)');
  const signs = `${opening}${sign}#${closing}${end}`;
  if (!SIGNS.test(signs)) return undefined;

  const affixes = [prefix, suffix].filter((affix) => affix !== '');
  const currency = affixes.find((affix) => CURRENCY.test(affix));
  const hasUnit = affixes.length > (currency ? 1 : 0);
  if (hasUnit && DOUBTFUL_SIGN.test(bare)) return undefined;
  const unit = affixes.filter((affix) => affix !== currency).join(' ');
  if (hasUnit && signs.includes('(') && !isOfAccounts(unit)) return undefined;
  return {
    isNegative: /[-(]/.test(signs),
    digits: digits.replace(SPACE_GROUPS, '_'),
    exponent,
    currency,
    impliesPoint: prefix === '$' || prefix === '£',
    unit,
    hasUnit,
  };
}

function isOfAccounts(unit: string): boolean {
  return (
    UNITS_OF_ACCOUNTS.test(unit) || MONEY_UNITS.test(unit) || (/^[A-Z]{3}$/.test(unit) && currencyCodes().has(unit))
  );
}

function withZeroForDash(text: string): string {
  const [, before, after] = DASH_FOR_ZERO.exec(text) ?? [];
  return CURRENCY.test(before ?? after ?? '') ? text.replace('-', '0') : '';
}

/** What stands on one side of the digits: a sign, a currency or unit, and a sign, each maybe empty. */
function splitAffix(text: string, firstSigns: string, lastSigns: string): [string, string, string] {
  const bare = text.trim();
  const first = firstSigns.includes(bare.charAt(0)) ? bare.charAt(0) : '';
  const rest = bare.slice(first.length);
  const last = lastSigns.includes(rest.slice(-1)) ? rest.slice(-1) : '';
  return [first, rest.slice(0, rest.length - last.length).trim(), last];
}

/** As `52.520` is: a coordinate, or so many thousands. */
export const THREE_PLACES = /^\D*\d{1,3}\.\d{3}\D*$/;

/** The marks under which these digits are a number. */
export function marksThatFit(digits: string): DecimalMark[] {
  return (['point', 'comma'] as const).filter((mark) => FORMS[mark].test(digits));
}

/** They are all padded or none is. An amount that ends in three zeros is likelier than an address that does. */
const FOUR_BYTES = /^(?!0\d|.*\.0\d)\d+(?:\.\d+){3}$|^(?:\d{3}\.){3}(?!000)\d{3}$/;

export function isIpAddress(text: string): boolean {
  return FOUR_BYTES.test(text) && text.split('.').every((byte) => Number(byte) < 256);
}

/** Whether a text is a number under either mark, and is not more likely something else. */
export function looksLikeNumber(text: string): boolean {
  const parts = isIpAddress(text) ? undefined : splitNumber(text);
  return parts?.hasUnit === false && marksThatFit(parts.digits).length > 0;
}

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
  return /\d/.test(text) && !text.startsWith('#') ? undefined : 'if it means missing, --na lists all such markers';
}

/** The hint quotes what stands beside the digits, so that must be short and plain. */
function signHint(text: string): string | undefined {
  if (!/^[^'\\]{1,30}$/.test(text) || !DOUBTFUL_SIGN.test(text)) return undefined;
  const [, before, , , after] = SHAPE.exec(text) ?? [];
  if (before === undefined) return undefined;
  const sign = DOUBTFUL_SIGN.test(`${before}0`) ? before : after;
  const [without, within] = ['', '-'].map((minus) => `replace(${COLUMN_SLOT}, '${sign}', '${minus}')`);
  return `its dash or arrow may or may not be a minus: ${without} takes it for none, and ${within} for one`;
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
  if (text.startsWith('=')) return 'it is a formula with no result; --footer N drops the last N rows';
  return `number(${COLUMN_SLOT}) reads past a unit`;
}

const LIST_DOUBT = { hint: `in JSON, ${pathSlot('[]')} gives a row for each item`, maybeSound: true };
const REMARK_DOUBT = { hint: `split(${COLUMN_SLOT}, ' (', 1) is what comes before the brackets`, maybeSound: true };
const MARK_DOUBT = {
  hint: '--decimal point or --decimal comma says which mark is decimal in every column',
  maybeSound: true,
};
