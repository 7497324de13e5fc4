// The steps of pairs.ts on two numbers at once, each in a lane of two vectors of doubles.

/** What rounding took from `sum = a + b`. */
// @inline
export function sumErrors(a: v128, b: v128, sum: v128): v128 {
  const fromB = f64x2.sub(sum, a);
  return f64x2.add(f64x2.sub(a, f64x2.sub(sum, fromB)), f64x2.sub(b, fromB));
}

/** What `product = aHigh * bHigh` lacks of the product of two pairs. */
// @inline
export function productRests(aHigh: v128, aLow: v128, bHigh: v128, bLow: v128, product: v128): v128 {
  return f64x2.add(productErrors(aHigh, bHigh, product), f64x2.add(f64x2.mul(aHigh, bLow), f64x2.mul(aLow, bHigh)));
}

/** What rounding took from `product = a * b`. */
// @inline
export function productErrors(a: v128, b: v128, product: v128): v128 {
  const aUpper = upperHalves(a);
  const bUpper = upperHalves(b);
  const aLower = f64x2.sub(a, aUpper);
  const bLower = f64x2.sub(b, bUpper);
  let error = f64x2.sub(f64x2.mul(aUpper, bUpper), product);
  error = f64x2.add(error, f64x2.mul(aUpper, bLower));
  error = f64x2.add(error, f64x2.mul(aLower, bUpper));
  return f64x2.add(error, f64x2.mul(aLower, bLower));
}

// @inline
function upperHalves(values: v128): v128 {
  const spread = f64x2.mul(values, f64x2.splat(134_217_729));
  return f64x2.sub(spread, f64x2.sub(spread, values));
}
