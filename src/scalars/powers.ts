/** Powers of ten as doubles. They are exact up to 10^22. */
export const POWERS = Float64Array.from({ length: 309 }, (_, exponent) => Number(`1e${exponent}`));
