// Reads a column of binary floats. Each stands for the shortest decimal that reads back as it, which is what its
// writer would have put in a CSV.
import { spanLength, spanStart } from '../memory/bytes';
import { nearestPower } from '../numbers/pairs';

/** The most places for which a power of ten is an exact double. */
const EXACT_PLACES = 22;
const MOST_SCALE = 12;
/** No two decimals with fewer units than this have the same double. */
const DISTINCT_UNITS: f64 = 1e15;

/** A null becomes NaN. So do an infinity and a single that is very large or small, which are listed. Returns how many. */
export function gatherFloats(spans: usize, rows: usize, doubles: usize, list: usize): usize {
  let listed: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const start = spanStart(spans, row);
    const length = spanLength(spans, row);
    const value = length == 8 ? load<f64>(start) : length == 4 ? widened(load<f32>(start)) : NaN;
    const isLeft = abs(value) == Infinity;
    if (isLeft) store<usize>(list + (listed++ << 2), row);
    store<f64>(doubles + (row << 3), isLeft ? NaN : value);
  }
  return listed;
}

/** Writes the units of the doubles at the least scale at which all are short, and returns that scale, or -1. */
export function scaleDoubles(doubles: usize, rows: usize, units: usize): i32 {
  for (let scale = 0; scale <= MOST_SCALE; scale++) {
    const power = nearestPower(scale);
    let at: usize = 0;
    for (; at < rows << 3; at += 8) {
      const value = load<f64>(doubles + at);
      // Adding zero takes the sign off -0.
      const scaled = nearest(value * power) + 0;
      if (!isNaN(value) && (abs(scaled) >= DISTINCT_UNITS || scaled / power != value)) break;
      store<f64>(units + at, scaled);
    }
    if (at == rows << 3) return scale;
  }
  return -1;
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
