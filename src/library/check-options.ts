// The command's parser refuses a wrong option. A program that passed one would get a wrong answer, not an error.
import { usageError } from '../base/errors.js';
import { unknownName } from '../columns/schema.js';

/** What an option's value must be. */
export interface Rule {
  wanted: string;
  accepts: (value: unknown) => boolean;
}

/** A rule for every option, so that an option cannot be added without one. */
export type Rules<Options> = Record<keyof Options, Rule>;

export const text: Rule = { wanted: 'a string', accepts: (value) => typeof value === 'string' };
export const flag: Rule = { wanted: 'true or false', accepts: (value) => typeof value === 'boolean' };
export const callback: Rule = { wanted: 'a function', accepts: (value) => typeof value === 'function' };
export const object: Rule = { wanted: 'an object', accepts: (value) => typeof value === 'object' && value !== null };
export const texts: Rule = {
  wanted: 'an array of strings',
  accepts: (value) => Array.isArray(value) && value.every(text.accepts),
};

export function whole(least: number): Rule {
  return {
    wanted: `a whole number from ${least} up`,
    accepts: (value) => Number.isSafeInteger(value) && (value as number) >= least,
  };
}

export function oneOf(words: readonly string[]): Rule {
  return { wanted: `one of ${words.join(', ')}`, accepts: (value) => words.includes(value as string) };
}

export function matching(pattern: RegExp, wanted: string): Rule {
  return { wanted, accepts: (value) => typeof value === 'string' && pattern.test(value) };
}

export function either(one: Rule, other: Rule): Rule {
  return { wanted: `${one.wanted} or ${other.wanted}`, accepts: (value) => one.accepts(value) || other.accepts(value) };
}

/** An option that is undefined counts as left out. */
export function checkOptions(options: object, rules: Record<string, Rule>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) throw unknownName('option', name, Object.keys(rules));
    if (value !== undefined && !rules[name].accepts(value)) throw usageError(`${name} must be ${rules[name].wanted}`);
  }
}
