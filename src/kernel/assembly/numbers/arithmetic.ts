// Arithmetic on the units of short numbers, for one row or more. A row that is not short, or whose result would not
// be, is marked for the next tier; each function returns how many it marked.

// @shared
export const MAX_UNITS: f64 = 9007199254740991;
/** Marks a comparison. */
// @shared
export const UNDECIDED: u32 = 3;

// @inline
export function isShort(units: f64): u32 {
  return u32(abs(units) <= MAX_UNITS);
}

/** `a * aFactor + b * bFactor`. */
export function addUnits(a: usize, aFactor: f64, b: usize, bFactor: f64, rows: usize, out: usize): u32 {
  let marked: u32 = 0;
  let at: usize = 0;
  do {
    const x = load<f64>(a + at) * aFactor;
    const y = load<f64>(b + at) * bFactor;
    store<f64>(out + at, x + y);
    if (isShort(abs(x) + abs(y))) continue;
    store<f64>(out + at, NaN);
    marked++;
  } while ((at += 8) < rows << 3);
  return marked;
}

export function multiplyUnits(a: usize, b: usize, rows: usize, out: usize): u32 {
  let short: u32 = 0;
  let at: usize = 0;
  do {
    const product = load<f64>(a + at) * load<f64>(b + at);
    store<f64>(out + at, product);
    short += isShort(product);
  } while ((at += 8) < rows << 3);
  return u32(rows) - short;
}

/** `a * factor`, in which marks stay as they are. It returns how many rows were short and no longer are. */
export function scaleUnits(a: usize, factor: f64, rows: usize, out: usize): u32 {
  let outgrown: u32 = 0;
  for (let at: usize = 0; at < rows << 3; at += 8) {
    const units = load<f64>(a + at);
    store<f64>(out + at, units * factor);
    outgrown += isShort(units) - isShort(units * factor);
  }
  return outgrown;
}

/** `truths` has three bytes: what to write when the left is less, equal and greater. */
export function compareUnits(
  a: usize,
  aFactor: f64,
  b: usize,
  bFactor: f64,
  rows: usize,
  truths: u32,
  out: usize,
): u32 {
  let marked: u32 = 0;
  let row: usize = 0;
  do {
    const x = load<f64>(a + (row << 3)) * aFactor;
    const y = load<f64>(b + (row << 3)) * bFactor;
    store<u8>(out + row, truths >> ((u32(x >= y) + u32(x > y)) << 3));
    if (isShort(abs(x) + abs(y))) continue;
    store<u8>(out + row, UNDECIDED);
    marked++;
  } while (++row < rows);
  return marked;
}

/** The remainder with the dividend's sign or, if `floors`, the dividend less a remainder that is not negative. */
export function remainderUnits(
  a: usize,
  aFactor: f64,
  b: usize,
  bFactor: f64,
  rows: usize,
  floors: bool,
  out: usize,
): u32 {
  let marked: u32 = 0;
  for (let at: usize = 0; at < rows << 3; at += 8) {
    const x = load<f64>(a + at) * aFactor;
    const y = load<f64>(b + at) * bFactor;
    if (isShort(abs(x) + abs(y)) & u32(y != 0)) {
      const rest = f64(i64(x) % i64(y));
      store<f64>(out + at, floors ? x - rest - (rest < 0 ? y : 0) : rest);
    } else {
      store<f64>(out + at, NaN);
      marked++;
    }
  }
  return marked;
}
