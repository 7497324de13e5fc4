// The classes of a census or a questionnaire: `5-9`, `85+`, `Under 5`, `18 to 24 years`.
export const BAND = 'band';

const BOUND = String.raw`(0|[1-9]\d{0,6})`;
const UNIT = '(?: (?:years?|yrs|months?|days?))?';
const BETWEEN = new RegExp(`^${BOUND}(?: ?[-–] ?| to )${BOUND}${UNIT}$`, 'i');
const BELOW = new RegExp(`^(?:<=? ?|under |less than )${BOUND}${UNIT}$`, 'i');
const ABOVE = new RegExp(
  String.raw`^(?:(?:>=? ?|over )${BOUND}|${BOUND}(?:\+|${UNIT} (?:and|or) (?:over|older|more)))${UNIT}$`,
  'i',
);
const BEYOND = 1e7;

/** A pattern that every band matches from its start. */
export const BAND_START = String.raw`[<>]=? ?\d|(?:under|over|less than) \d|\d+(?:(?: ?[-–] ?| to )\d+(?: [a-z]+)?| [a-z ]+) *$`;

/** Bands go by their low ends, and then by their high ones. */
export function placeOfBand(text: string): number | undefined {
  const [low, high] = endsOf(text);
  return low < high ? low * (BEYOND + 1) + high : undefined;
}

/** A whole number among bands is one by itself, as in `0`, `1-4`. */
export function placeAmongBands(text: string): number | undefined {
  return /^\d{1,7}$/.test(text) ? Number(text) * (BEYOND + 2) : placeOfBand(text);
}

function endsOf(text: string): number[] {
  const [, below] = BELOW.exec(text) ?? [];
  if (below) return [-1, Number(below)];
  const [isAbove, after, from = after] = ABOVE.exec(text) ?? [];
  return isAbove ? [Number(from), BEYOND] : (BETWEEN.exec(text)?.slice(1).map(Number) ?? []);
}
