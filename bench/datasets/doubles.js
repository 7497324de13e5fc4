const MAGNITUDES = [0.01, 1, 100, 10_000];

/** Doubles of mixed magnitude, printed with all 17 digits. */
export function* doubles(random, rows) {
  yield 'sensor,reading\n';
  for (let row = 0; row < rows; row++) {
    const fraction = random.fraction() + random.fraction() / 2 ** 32;
    yield `s${random.integer(1, 1000)},${(fraction * random.pick(MAGNITUDES)).toPrecision(17)}\n`;
  }
}
