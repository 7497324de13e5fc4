import { CHOICES, QUOTE } from '../formats/options.js';
import { usageError } from '../base/errors.js';

/** The least that each whole-number option may be. */
const LEAST = { partitions: 1, threads: 1, n: 1, skip: 0, footer: 0, limit: 0, decimals: 0 };
const oneOf = (words: string[]): RegExp => new RegExp(`^(${words.join('|')})$`);
const PATTERNS = {
  delimiter: /^[\t !#-~]$/,
  quote: QUOTE,
  from: oneOf(CHOICES.from),
  decimal: oneOf(CHOICES.decimal),
  dates: oneOf(CHOICES.dates),
};

/** The command's parser refuses these values. A program that passed one would get a wrong answer, not an error. */
export function checkOptions(options: object): void {
  const given = options as Record<string, unknown>;
  for (const [name, least] of Object.entries(LEAST)) {
    const value = given[name] ?? least;
    if (!Number.isSafeInteger(value) || (value as number) < least)
      throw usageError(`${name} must be a whole number from ${least} up`);
  }
  for (const [name, pattern] of Object.entries(PATTERNS)) {
    const value = given[name];
    if (value !== undefined && (typeof value !== 'string' || !pattern.test(value)))
      throw usageError(`${name} cannot be ${JSON.stringify(value)}`);
  }
  if (given.memory !== undefined && !(Number(given.memory) > 0)) throw usageError('memory must be a number of bytes');
}
