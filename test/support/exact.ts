// The obvious arithmetic, as fractions of BigInts. It shares nothing with src/values, which it checks.

export function exact(text) {
  const [, digits, fraction = '', exponent = '0'] = /^([-+]?\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i.exec(String(text));
  const shift = BigInt(exponent) - BigInt(fraction.length);
  const units = BigInt(digits + fraction);
  return shift < 0n ? [units, 10n ** -shift] : [units * 10n ** shift, 1n];
}

/** Sums of decimals keep a power of ten below the line, and a small one. */
export function plus([a, b], [c, d]) {
  if (b % d === 0n) return [a + c * (b / d), b];
  return d % b === 0n ? [a * (d / b) + c, d] : [a * d + c * b, b * d];
}
export const minus = (x, [c, d]) => plus(x, [-c, d]);
export const times = ([a, b], [c, d]) => [a * c, b * d];
export const over = ([a, b], [c, d]) => (c < 0n ? [-a * d, -b * c] : [a * d, b * c]);
export const total = (values) => values.reduce(plus, [0n, 1n]);
export const compare = (x, y) => Math.sign(Number(minus(x, y)[0]));

/** The plain digits of a fraction over a power of ten. */
export function plain([top, bottom]) {
  const places = String(bottom).length - 1;
  const digits = String(top < 0n ? -top : top).padStart(places + 1, '0');
  const point = digits.length - places;
  return `${top < 0n ? '-' : ''}${digits.slice(0, point)}.${digits.slice(point).replace(/0+$/, '')}`.replace(/\.$/, '');
}

const PLACES = 400n;

/** Number() rounds a decimal correctly, and a last digit of 1 stands for all that the division left. */
export function nearest([top, bottom]) {
  const scaled = top * 10n ** PLACES;
  return Number(`${scaled / bottom}${scaled % bottom === 0n ? 0 : 1}e-${PLACES + 1n}`);
}

export function nearestSquareRoot([top, bottom]) {
  if (top === 0n) return 0;
  const scaled = top * 10n ** (2n * PLACES);
  const square = scaled / bottom;
  let root = 1n << BigInt(2 * square.toString(16).length);
  while (root * root > square) root = (root + square / root) / 2n;
  return Number(`${root}${root * root * bottom === scaled ? 0 : 1}e-${PLACES + 1n}`);
}

/** How kagg prints a number that is given as a double or as text. */
export const printed = (number) => plain(exact(number));
