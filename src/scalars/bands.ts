// The classes of a census or a questionnaire: `5-9`, `85+`, `Under 5`, `18 to 24 years`.
const BAND = 'band';
const UNITS = ['year', 'month', 'day'];

/** A long bound is round, as no part of a phone number or a postcode need be. */
const BOUND = String.raw`(?:[1-9]\d{1,4}(?:0[01]|49|50|99)|[1-9]\d{0,2}|0)`;
const UNIT = `(?: (?:${UNITS.join('|')})s?)?`;
const BELOW = `(?:<=? ?|under |less than )${BOUND}`;
const BETWEEN = `${BOUND}(?: ?[-–] ?| to )${BOUND}`;
const ABOVE = String.raw`(?:>=? ?|over )${BOUND}|${BOUND}(?:\+|${UNIT} (?:and|or) (?:over|older|more))`;
export const BAND_PATTERN = `(?:${BELOW}|${BETWEEN}|${ABOVE})${UNIT} *$`;

const [IS_BAND, IS_BELOW] = [BAND_PATTERN, BELOW].map((pattern) => new RegExp(`^${pattern}`, 'i'));
/** Above every bound. */
const ENDLESS = 1e7;

/** A band's place is its low end, and then its high one as a fraction. One with no unit may have any. */
export function bandPlaces(text: string): [string, number][] {
  if (!IS_BAND.test(text)) return [];
  const bounds = text.match(/\d+/g)!.map(Number);
  const [low, high = ENDLESS] = IS_BELOW.test(text) ? [-1, ...bounds] : bounds;
  const written = UNITS.filter((unit) => text.toLowerCase().includes(unit));
  const units = written.length > 0 ? written : UNITS;
  return low < high ? units.map((unit) => [`${BAND} of ${unit}s`, low + high / (2 * ENDLESS)]) : [];
}

export function isBand(form: string): boolean {
  return form.startsWith(BAND);
}
