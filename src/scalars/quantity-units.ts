import { Decimal } from './decimal.js';

/** What each unit is worth. The kernel tries them in this order, so the commonest come first. */
export type Units = ReadonlyMap<string, Decimal>;

/** From rows of a worth and its spellings. The first of each is the commonest. It is built when first used. */
function unitsOf(rowsOf: () => [worth: Decimal, spellings: string][]): () => Units {
  let units: Units | undefined;
  const table = (): Units => {
    const spelt = rowsOf().flatMap(([worth, names]) => names.split(' ').map((name, rank) => ({ name, worth, rank })));
    return new Map(spelt.sort((a, b) => a.rank - b.rank).map(({ name, worth }) => [name, worth]));
  };
  return () => (units ??= table());
}

export const timeUnits = unitsOf(() => [
  [Decimal.ONE, 's sec secs second seconds'],
  [new Decimal(1n, 3), 'ms msec msecs millis millisecond milliseconds'],
  [Decimal.of(60), 'm min mins minute minutes'],
  [Decimal.of(3600), 'h hr hrs hour hours'],
  [new Decimal(1n, 6), 'µs us μs usec microsecond microseconds'],
  [new Decimal(1n, 9), 'ns nsec nanosecond nanoseconds'],
  [Decimal.of(86_400), 'd day days'],
  [Decimal.of(604_800), 'w wk week weeks'],
]);

/** As in GNU's tools, a letter alone counts in 1,024s. `Mb` is bits, and no size in bytes. */
export const sizeUnits = unitsOf(() => [
  [Decimal.ONE, 'B b byte bytes'],
  ...[...'KMGTPE'].flatMap((letter, index): [Decimal, string][] => {
    const small = letter.toLowerCase();
    return [
      [new Decimal(1024n ** BigInt(index + 1), 0), `${letter} ${letter}iB ${letter}i ${small} ${small}iB ${small}ib`],
      [new Decimal(1000n ** BigInt(index + 1), 0), `${letter}B ${small}b${letter === 'K' ? ' kB' : ''}`],
    ];
  }),
]);
