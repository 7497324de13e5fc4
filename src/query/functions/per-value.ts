// Functions of text run once for each distinct value, where their other arguments are constants.
import { Memo } from '../../columns/dictionary.js';
import { Texts } from '../../columns/texts.js';
import { asTexts, type Vector } from '../../columns/vector.js';
import { range } from '../../base/arrays.js';
import { FALSE, TRUE, Truths, UNKNOWN } from '../../columns/truths.js';
import type { ConstantExpr } from '../expr.js';
import type { Run, Site } from './contract.js';

interface PerValue<T> {
  codes: Int32Array;
  results: readonly T[];
}

/** `compute` gets each argument as text. It is not called where one that is no constant is missing. */
export function perValue<T>(
  { expr }: Site,
  missing: T,
  compute: (...texts: string[]) => T,
): (args: Vector[]) => PerValue<T> {
  const isConstant = expr.args.map((arg) => arg.op === 'constant');
  if (isConstant.slice(1).every(Boolean)) {
    const rest = expr.args.slice(1).map((arg) => (arg as ConstantExpr).text);
    const memo = new Memo((text) => (text === '' ? missing : compute(text, ...rest)));
    return ([subject]) => {
      const { codes, values } = asTexts(subject).coded();
      return { codes, results: memo.of(values) };
    };
  }
  return (args) => {
    const columns = args.map((arg) => asTexts(arg).coded());
    const results = Array.from({ length: args[0].length }, (_, row) => {
      const texts = columns.map(({ codes, values }) => values[codes[row]]);
      return texts.some((text, index) => text === '' && !isConstant[index]) ? missing : compute(...texts);
    });
    return { codes: range(0, results.length), results };
  };
}

export function textPerValue(site: Site, compute: (...texts: string[]) => string): Run {
  const apply = perValue(site, '', compute);
  return (args) => {
    const { codes, results } = apply(args);
    return Texts.ofCodes(codes, results);
  };
}

export function testPerValue(site: Site, test: (...texts: string[]) => boolean): Run {
  const apply = perValue(site, UNKNOWN, (...texts): number => (test(...texts) ? TRUE : FALSE));
  return (args) => {
    const { codes, results } = apply(args);
    const values = new Uint8Array(codes.length);
    for (let row = 0; row < values.length; row++) values[row] = results[codes[row]];
    return new Truths(values);
  };
}
