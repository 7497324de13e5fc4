import { messageOf, usageError } from '../../base/errors.js';
import { Numbers } from '../../columns/numbers.js';
import { canonical } from '../../base/text.js';
import { fixed } from '../term.js';
import { constantAt, type Operation, type QueryFunction, type Site } from './contract.js';
import { perValue, testPerValue, textPerValue } from './per-value.js';

function patternOf(site: Site): RegExp {
  // Unicode mode refuses a needless escape such as \- or \", which other tools take for the character itself.
  const spelt = constantAt(site, 1)!.replace(/\\(.)/gs, (escape, character: string) =>
    /[ -,:-@_`~-]/.test(character) ? `\\x${character.charCodeAt(0).toString(16)}` : escape,
  );
  if (/\[:\w+:\]/.test(spelt)) throw usageError('a regex here has no [:classes:]', String.raw`use \d, \s, \w or \p{L}`);
  try {
    return new RegExp(spelt, site.ignoresCase ? 'iu' : 'u');
  } catch (error) {
    throw usageError(`the regex is not valid: ${messageOf(error).split(': ').at(-1)}`);
  }
}

export const MATCH: Operation = {
  create(site) {
    const pattern = patternOf(site);
    return testPerValue(site, (text) => pattern.test(text));
  },
};

function mapping(usage: string, help: string, compute: (text: string) => string): QueryFunction {
  return { usage, help, parameters: ['text'], returns: 'text', create: (site) => textPerValue(site, compute) };
}

function search(usage: string, help: string, test: (text: string, part: string) => boolean): QueryFunction {
  const create: Operation['create'] = (site) =>
    testPerValue(site, (text, part) => test(canonical(text, site.ignoresCase), canonical(part, site.ignoresCase)));
  return { usage, help, parameters: ['text', 'text'], returns: 'condition', create };
}

function substring(text: string, start: string, length?: string): string {
  const characters = [...text];
  const from = Number(start) < 0 ? characters.length + Number(start) : Number(start) - 1;
  const to = length === undefined ? characters.length : from + Number(length);
  return characters.slice(Math.max(from, 0), Math.max(to, 0)).join('');
}

export const TEXT: Record<string, QueryFunction> = {
  lower: mapping('lower(x)', 'in lower case', (text) => text.toLowerCase()),
  upper: mapping('upper(x)', 'in upper case', (text) => text.toUpperCase()),
  trim: mapping('trim(x)', 'without outer white space', (text) => text.trim()),
  length: {
    usage: 'length(x)',
    help: 'the number of code points',
    parameters: ['text'],
    returns: 'number',
    create(site) {
      const lengths = perValue(site, NaN, (text) => [...text].length);
      return (args) => {
        const { codes, results } = lengths(args);
        return new Numbers(Float64Array.from(codes, (code) => results[code]));
      };
    },
  },
  substr: {
    usage: 'substr(x, start), substr(x, start, length)',
    help: 'a part of the text; start counts from 1, or from the end if negative',
    parameters: ['text', 'number', 'number'],
    fewest: 2,
    returns: 'text',
    create: (site) => textPerValue(site, substring),
  },
  contains: search('contains(x, text)', 'whether x has this text in it', (text, part) => text.includes(part)),
  starts_with: search('starts_with(x, text)', 'whether x starts so', (text, part) => text.startsWith(part)),
  ends_with: search('ends_with(x, text)', 'whether x ends so', (text, part) => text.endsWith(part)),
  replace: {
    usage: 'replace(x, old, new)',
    help: 'with every old, which is plain text, changed to new',
    parameters: ['text', 'text', 'text'],
    returns: 'text',
    create: (site) =>
      textPerValue(site, (text, old, replacement) => (old === '' ? text : text.split(old).join(replacement))),
  },
  extract: {
    usage: 'extract(x, regex)',
    help: 'group 1 of the first match, else the whole match; missing if there is none',
    parameters: ['text', 'constant text'],
    returns: 'text',
    create(site) {
      const pattern = patternOf(site);
      return textPerValue(site, (text) => {
        const match = pattern.exec(text) ?? [''];
        return match[match.length > 1 ? 1 : 0] ?? '';
      });
    },
  },
  file: {
    usage: 'file()',
    help: 'the name of the input that the row is from',
    parameters: [],
    returns: 'text',
    bind: (_, { ast }) => fixed(ast, { op: 'file', type: 'text' }),
  },
};
