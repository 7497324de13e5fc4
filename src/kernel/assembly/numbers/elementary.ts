// Logarithms and powers of doubles. WebAssembly rounds every step alike on every processor, which the engine's own
// `Math` does not promise.

// @shared
const enum Elementary {
  Ln,
  Log2,
  Log10,
  Exp,
}

/** Works in place. The logarithm of a number that is not above zero is NaN. */
export function applyElementary(name: Elementary, doubles: usize, rows: usize): void {
  for (let at = doubles; at < doubles + (rows << 3); at += 8) {
    const x = load<f64>(at);
    let result: f64 = NaN;
    if (name == Elementary.Exp) result = Math.exp(x);
    else if (x > 0)
      result = name == Elementary.Ln ? Math.log(x) : name == Elementary.Log2 ? Math.log2(x) : Math.log10(x);
    store<f64>(at, result);
  }
}

/** Raises each base in place. As a division by zero is, a negative power of zero is NaN. */
export function raiseDoubles(bases: usize, exponents: usize, rows: usize): void {
  for (let at: usize = 0; at < rows << 3; at += 8) {
    const base = load<f64>(bases + at);
    const exponent = load<f64>(exponents + at);
    const isUndefined = isNaN(base) || isNaN(exponent) || (base == 0 && exponent < 0);
    store<f64>(bases + at, isUndefined ? NaN : Math.pow(base, exponent));
  }
}
