// Readers of options' values.
import { InvalidArgumentError } from 'commander';
import { ESCAPE, QUOTE } from '../formats/options.js';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It takes a whole number from ${least} to ${most}.`);
  };
}

export function size(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])i?)?b?$/i.exec(text) ?? [];
  const bytes = Number(amount) * 1024 ** (unit === '' ? 0 : 'kmgt'.indexOf(unit.toLowerCase()) + 1);
  if (bytes >= 1024) return bytes;
  throw new InvalidArgumentError('It takes a size of at least 1K, such as 512M or 4G.');
}

const MILLISECONDS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** In milliseconds. A bare number is seconds. */
export function interval(text: string): number {
  const [, amount, unit = 's'] = /^(\d*\.?\d+) ?(ms|s|m|h)?$/.exec(text) ?? [];
  const ms = Number(amount) * MILLISECONDS[unit as keyof typeof MILLISECONDS];
  if (ms >= 10 && ms <= 24 * MILLISECONDS.h) return ms;
  throw new InvalidArgumentError('It takes a time from 10ms to 24h, such as 0.5s, 2s or 5m.');
}

const DELIMITERS = new Map(
  Object.entries({ '\\t': '\t', tab: '\t', comma: ',', semicolon: ';', pipe: '|', space: ' ' }),
);

export function delimiter(text: string): string {
  const character = DELIMITERS.get(text.toLowerCase()) ?? text;
  if (Buffer.byteLength(character) === 1 && !/["\r\n]/.test(character)) return character;
  throw new InvalidArgumentError('It takes one ASCII character, or tab, comma, semicolon, pipe or space.');
}

export function quote(text: string): string {
  if (QUOTE.test(text)) return text;
  throw new InvalidArgumentError('It takes one ASCII punctuation mark, or none.');
}

export function escape(text: string): string {
  if (ESCAPE.test(text)) return text;
  throw new InvalidArgumentError('It takes one ASCII punctuation mark.');
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** For an option that could be thought to add up, whose second value must not silently replace the first. */
export function single(text: string, earlier?: string): string {
  if (earlier === undefined || earlier === text) return text;
  throw new InvalidArgumentError('It can be given only once.');
}

export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((item) => item.trim())];
}

/** A second condition must not silently replace the first. */
export function condition(text: string, earlier?: string): string {
  return earlier === undefined ? text : `(${earlier}) and (${text})`;
}

export function joined(text: string, earlier?: string): string {
  return earlier === undefined ? text : `${earlier},${text}`;
}
