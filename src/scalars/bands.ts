// The classes of a census or a questionnaire: `5-9`, `85+`, `Under 5`, `18 to 24 years`, `$10,000 to $14,999`, `5-10k`.
// Also those that pandas and R cut numbers into: `(0, 2.5]`.
const BAND = 'band';
const UNITS = ['year', 'month', 'day'];
const SCALES: Partial<Record<string, number>> = { k: 1e3, m: 1e6 };

/** A long bound is round, as no part of a phone number or a postcode need be. */
const PLAIN = String.raw`[1-9]\d{1,4}(?:0[01]|49|50|99)|[1-9]\d{0,2}|0`;
const GROUPED = String.raw`[1-9]\d{0,2}(?:,\d{3}){1,2}`;
/** Without a currency, `m` may be metres or minutes. */
const SCALED = String.raw`[$€£]\d{1,3}(?:\.\d)?[km]|\d{1,3}(?:\.\d)?k`;
const BOUND = `(?:${SCALED}|[$€£]?(?:${GROUPED}|${PLAIN})%?)`;
const UNIT = `(?: (?:${UNITS.join('|')})s?)?`;
const BELOW = `(?:<=? ?|under |less than |up to )${BOUND}`;
const BETWEEN = `${BOUND}(?: ?[-–] ?| to )${BOUND}`;
const ABOVE = String.raw`(?:>=? ?|over |more than )${BOUND}|${BOUND}(?:\+|${UNIT} (?:and|or) (?:over|older|more|above))`;
const END = String.raw`-?(?:\d{1,17}(?:\.\d+)?(?:e[-+]\d\d)?|inf)`;
const INTERVAL = String.raw`\(${END}, ?${END}\]|\[${END}, ?${END}\)`;
export const BAND_PATTERN = `(?:(?:${BELOW}|${BETWEEN}|${ABOVE})${UNIT}|${INTERVAL}) *$`;

const [IS_BAND, IS_BELOW] = [BAND_PATTERN, BELOW].map((pattern) => new RegExp(`^(?:${pattern})`, 'i'));
/** Above every bound, but for those of an interval. */
const ENDLESS = 1e9;
const LEAST_END = -1e100;

/** A band's place is its low end, and then its high one as a fraction. One with no unit may have any. */
export function bandPlaces(text: string): [string, number][] {
  if (!IS_BAND.test(text)) return [];
  if (/^[([]/.test(text)) return [[`${BAND} in brackets`, /^.-i/i.test(text) ? LEAST_END : parseFloat(text.slice(1))]];
  const bounds = boundsOf(text.toLowerCase());
  const [low, high = ENDLESS] = IS_BELOW.test(text) ? [-1, ...bounds] : bounds;
  const written = UNITS.filter((unit) => text.toLowerCase().includes(unit));
  const units = written.length > 0 ? written : UNITS;
  return low < high ? units.map((unit) => [`${BAND} of ${unit}s`, low + high / (2 * ENDLESS)]) : [];
}

/** In `5-10k` both are thousands, but not in `500-1k`. */
function boundsOf(text: string): number[] {
  const found = [...text.replaceAll(',', '').matchAll(/([\d.]+)([km]?)/g)];
  const [, last, lastScale] = found.at(-1)!;
  return found.map(([, digits, scale]) => {
    const meant = scale === '' && Number(digits) < Number(last) ? lastScale : scale;
    return Number(digits) * (SCALES[meant] ?? 1);
  });
}

export function isBand(form: string): boolean {
  return form.startsWith(BAND);
}
