// Reads a column of binary floats. Each stands for the shortest decimal that reads back as it, which is what its
// writer would have put in a CSV.
import { lengthOf, spanAt, spanLength, spanStart, startOf } from '../memory/bytes';
import { nearestPower } from '../numbers/pairs';

/** The most places for which a power of ten is an exact double. */
const EXACT_PLACES = 22;
const MOST_SCALE = 12;
/** No two decimals with fewer units than this have the same double. */
const DISTINCT_UNITS: f64 = 1e15;

/** A null becomes NaN. So do an infinity and a single that is very large or small, which are listed. Returns how many. */
export function gatherFloats(spans: usize, rows: usize, doubles: usize, list: usize): usize {
  let listed: usize = 0;
  for (let row = rows > 0 ? copyFiniteDoubles(spans, rows, doubles) : 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const length = spanLength(spans, row);
    const value = length == 8 ? load<f64>(start) : length == 4 ? widened(load<f32>(start)) : NaN;
    const isLeft = abs(value) == Infinity;
    if (isLeft) store<usize>(list + (listed++ << 2), row);
    store<f64>(doubles + (row << 3), isLeft ? NaN : value);
  }
  return listed;
}

/** Takes finite doubles and nulls, and returns the first row that has anything else. */
function copyFiniteDoubles(spans: usize, rows: usize, doubles: usize): usize {
  let row: usize = 0;
  do {
    const span = spanAt(spans, row);
    const value = lengthOf(span) == 0 ? NaN : load<f64>(startOf(span));
    if (lengthOf(span) == 4) break;
    if (abs(value) == Infinity) break;
    store<f64>(doubles + (row << 3), value);
  } while (++row < rows);
  return row;
}

/**
 * Writes the units of the doubles at the least scale at which all are short, and returns that scale, or -1. Both arrays
 * have room for one more.
 */
export function scaleDoubles(doubles: usize, rows: usize, units: usize): i32 {
  store<f64>(doubles + (rows << 3), 0);
  for (let scale = 0; scale <= MOST_SCALE; scale++)
    if (scaleBy(nearestPower(scale), doubles, rows, units)) return scale;
  return -1;
}

function scaleBy(power: f64, doubles: usize, rows: usize, units: usize): bool {
  const powers = f64x2.splat(power);
  let at: usize = 0;
  do {
    const values = v128.load(doubles + at);
    // Adding zero takes the sign off -0.
    const scaled = f64x2.add(f64x2.nearest(f64x2.mul(values, powers)), f64x2.splat(0));
    // NaN fails both tests.
    const areLong = f64x2.ge(f64x2.abs(scaled), f64x2.splat(DISTINCT_UNITS));
    const areInexact = f64x2.gt(f64x2.abs(f64x2.sub(f64x2.div(scaled, powers), values)), f64x2.splat(0));
    if (v128.any_true(v128.or(areLong, areInexact))) return false;
    v128.store(units + at, scaled);
  } while ((at += 16) < rows << 3);
  return true;
}

/** The double of a single's shortest decimal, or Infinity if its powers of ten are not exact. */
function widened(single: f32): f64 {
  if (single == 0 || !isFinite(single)) return single;
  // 1233 / 4096 is about the logarithm of two. The first try has five or six digits, and ten always do.
  const first = 4 - (((i32((reinterpret<u32>(single) << 1) >> 24) - 127) * 1233) >> 12);
  for (let places = first; abs(places) <= EXACT_PLACES; places++) {
    const power = nearestPower(abs(places));
    const decimal = places < 0 ? nearest(f64(single) / power) * power : nearest(f64(single) * power) / power;
    if (f32(decimal) == single) return decimal;
  }
  return Infinity;
}
