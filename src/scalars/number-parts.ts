// Takes a number's text apart into its sign, digits, currency and unit, and says which marks its digits fit.
import { LIMITS } from '../base/limits.js';
import { once } from '../base/once.js';

export type DecimalMark = 'point' | 'comma';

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
export const SHAPE =
  /^([^\d]*?)((?:(?<![a-zA-Z])[.,])?\d(?:[\d.,'’ \u00a0\u202f\u2009]*[\d.,])?)(?:[eE]([+-]?\d+))?(?![\d.,])([^\d]*)$/;
/** The commonest case of it. */
const BARE_DIGITS = /^\d+(?:[.,]\d+)?$/;
/** As typesetters, word processors and East Asian keyboards write them. */
const MINUSES = /[\u2010-\u2013−﹣－]/g;
/** In the prices `5,-` and `500/-` the dash stands for no cents, and is no minus. */
const NO_CENTS = /(?<=\d[.,])--?|(?<=\d) ?\/-$/;
/** As in `30-day`. */
const HYPHEN = /(?<=^[\d.,]+)-(?=\p{Ll}{3,}$)/u;
/** Any other dash between a word and the digits may be one too, as may a word. `▲` is a rise, but in Japan a minus. */
export const DOUBTFUL_SIGN =
  /^\D*\p{L}(?:-| - )\d|\d(?:-| - )\p{L}\D*$|^[^-+]*[—―▲△▼▽▴▾↑↓🔺🔻][^-+]*$|^(?:minus|neg|negative)\b/iu;
/** `1½` and `10²` have no unit. */
const MORE_OF_NUMBER = /^[⁺⁻]?\p{N}/u;
/** A spreadsheet's `#DIV/0!` is no zero with a unit, nor the `1.#INF` of C on Windows a one. */
const ERROR_CODE = /^#[A-Z]/;
/** Accounts put a loss in brackets with these units. With another word, as in `Yes (5)`, the brackets may be a remark's. */
const UNITS_OF_ACCOUNTS = /^(?:[^\p{L}]+|[kKMBTx]|m[mn]?|MM|[bB]n|bps?|pp|pts?|R)$/u;
const currencyCodes = once(() => new Set(Intl.supportedValuesOf('currency')));
/** The accounting format prints zero as a dash beside the currency. */
const DASH_FOR_ZERO = /^(?:([^\s\d-]+)\s*-|-\s*([^\s\d-]+))$/;
const SIGNS = /^(?:\+?#|-#|#-|\(#\))$/;
const CURRENCY =
  /^(?:[A-Z]{0,3}[$€£¥\u20a0-\u20c0฿￥￡]|kr\.?|zł|Kč|CHF|USD|EUR|GBP|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK|PLN)$/;
/** Money of countries that write `1.200` for thousands. These also start codes or are other units, so they stay units. */
export const MONEY_UNITS =
  /^(?:Ft|Rp|TL|lei|руб|лв|грн|din|kn|đ|Gs|IDR|HUF|CZK|BRL|TRY|RON|RUB|RSD|BGN|UAH|ISK|VND|ARS|CLP|COP)\.?$/;
/** Letters and marks that no number has, in its exponent or in its currency, and the start of a code such as `A123`. */
export const NOT_IN_NUMBERS = /[a-df-jl-qs-y:_@]|[a-z]{3}|\/(?!-$)|^[A-Z]{1,2}-?\d/;
const SPACE_GROUPS = /['’ \u00a0\u202f\u2009]/g;
export const FORMS = {
  point: /^(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?:_\d{3})+)(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?:_\d{3})+)(?:,(\d*))?$/,
};
/** No number within the limits is longer, even with a separator after every third digit. */
export const MAX_LENGTH = 2 * LIMITS.digits;

export function splitNumber(text: string): NumberParts | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (BARE_DIGITS.test(text))
    return { isNegative: false, digits: text, exponent: '0', impliesPoint: false, hasUnit: false, unit: '' };
  const bare = text.trim().replace(MINUSES, '-').replace(HYPHEN, ' ');
  const match = SHAPE.exec(bare.replace(NO_CENTS, '')) ?? SHAPE.exec(withZeroForDash(bare));
  if (!match) return undefined;
  const [, before, digits, exponent = '0', after] = match;
  if (ERROR_CODE.test(before) || ERROR_CODE.test(after)) return undefined;
  const [opening, prefix, sign] = splitAffix(before, '-+(', '-+(');
  const [closing, suffix, end] = splitAffix(after, '-)', after.includes('(') ? '-' : '-)');
  const signs = `${opening}${sign}#${closing}${end}`;
  if (!SIGNS.test(signs)) return undefined;

  const affixes = [prefix, suffix].filter((affix) => affix !== '');
  const currency = affixes.find((affix) => CURRENCY.test(affix));
  const hasUnit = affixes.length > (currency ? 1 : 0);
  if (hasUnit && (DOUBTFUL_SIGN.test(bare) || MORE_OF_NUMBER.test(suffix))) return undefined;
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
