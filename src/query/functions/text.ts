import { usageError } from '../../base/errors.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { choose, missingIn } from '../../columns/rows/choices.js';
import { offsetBy } from '../../columns/rows/selection.js';
import { inForm, TextForm } from '../../columns/texts/forms.js';
import { concatenated, lengthsOf, partsAt, replaced, substrings } from '../../columns/texts/operations.js';
import { testTexts, TextTest, trimmed } from '../../columns/texts/operations.js';
import type { Texts } from '../../columns/texts/texts.js';
import { zeros } from '../../kernel/ranges.js';
import { fixed } from '../binding/term.js';
import { call, type Expr } from '../expr.js';
import { constantAt, type Operation, type QueryFunction, type Run, type Site } from './contract.js';
import { emptiedWhere, missingArguments, textFunction, textTest } from './text-arguments.js';

function inCase(usage: string, help: string, form: TextForm): QueryFunction {
  return {
    usage,
    help,
    parameters: ['text'],
    returns: 'text',
    keepsKind: true,
    create: () => (args: Texts[]) => inForm(args[0], form),
  };
}

function search(usage: string, help: string, test: TextTest): QueryFunction {
  const create = (site: Site): Run => textTest(site, (texts, parts) => testTexts(test, texts, parts));
  return { usage, help, parameters: ['text', 'text'], returns: 'condition', create };
}

function split(site: Site): Run {
  const place = Number(constantAt(site, 2) ?? 1);
  if (constantAt(site, 1) === '') throw usageError('the separator is empty', 'substr(x, n, 1) is the nth character');
  if (!Number.isInteger(place) || place === 0) throw usageError('parts count from 1, or back from -1');
  return textFunction(site, partsAt);
}

/** The constants alone, such as a space between two names that are both missing, are no value. */
function concat(site: Site): Run {
  return (args: Texts[]) => {
    const texts = concatenated(args);
    const gaps = missingArguments(site, args);
    return gaps.length === 0
      ? texts
      : emptiedWhere(
          gaps.reduce((all, each) => all.and(each)),
          texts,
        );
  };
}

const CUTTING = new Set(['trim', 'replace', 'regex_replace']);

/** The text of which this one is what is left, if it is such. */
function uncut(text: Expr): Expr | undefined {
  if (text.op !== 'call' || !CUTTING.has(text.name) || text.args.slice(1).some(({ op }) => op !== 'constant'))
    return undefined;
  return uncut(text.args[0]) ?? text.args[0];
}

/** Lengths, and the texts before they were cut. One that was cut to nothing is missing, but its length is known. */
export const ZERO_IF_EMPTIED: Operation = {
  create: () => (args) => {
    const [lengths, whole] = args as [Numbers, Texts];
    const nothing = new Numbers(offsetBy(0, zeros(lengths.length)));
    return choose(missingIn(lengths).and(missingIn(whole).not()), nothing, lengths);
  },
};

export const TEXT: Record<string, QueryFunction> = {
  lower: inCase('lower(x)', 'in lower case', TextForm.Lower),
  upper: inCase('upper(x)', 'in upper case', TextForm.Upper),
  trim: {
    usage: 'trim(x)',
    help: 'without outer white space',
    parameters: ['text'],
    returns: 'text',
    keepsKind: true,
    create: (site) => textFunction(site, trimmed),
  },
  length: {
    usage: 'length(x)',
    help: 'the number of code points, or of the items of a JSON array',
    parameters: ['text'],
    returns: 'number',
    bind(_, { ast, apply, isVersion1 }) {
      const term = apply('length');
      const expr = term.as('number');
      const whole = !isVersion1 && expr.op === 'call' ? uncut(expr.args[0]) : undefined;
      return whole ? fixed(ast, call('to zero if emptied', 'number', expr, whole)) : term;
    },
    takesNested: true,
    whenNested: ({ args }) => call('count items', 'number', ...args),
    create: () => (args: Texts[]) => lengthsOf(inForm(args[0], TextForm.Composed)),
  },
  substr: {
    usage: 'substr(x, start), substr(x, start, length)',
    help: 'a part of the text; start counts from 1, or from the end if negative',
    parameters: ['text', 'number', 'number'],
    fewest: 2,
    returns: 'text',
    create: (site) => textFunction<[Texts, Numbers, Numbers]>(site, substrings),
  },
  split: {
    usage: 'split(x, separator, n)',
    help: 'part n of x, trimmed; n counts from 1, or from the end if negative',
    parameters: ['text', 'text', 'number'],
    returns: 'text',
    create: split,
  },
  concat: {
    usage: 'concat(a, b…)',
    help: 'the texts one after another, without those that are missing',
    parameters: ['text', 'text'],
    repeats: true,
    returns: 'text',
    insertsFrom: 0,
    create: concat,
  },
  contains: {
    ...search('contains(x, text)', 'whether x has this text in it, or a JSON array has this item', TextTest.Contains),
    takesNested: true,
    whenNested: (plain) => call('has item', 'condition', plain, ...plain.args),
  },
  starts_with: search('starts_with(x, text)', 'whether x starts so', TextTest.StartsWith),
  ends_with: search('ends_with(x, text)', 'whether x ends so', TextTest.EndsWith),
  replace: {
    usage: 'replace(x, old, new)',
    help: 'with every old, which is plain text, changed to new',
    parameters: ['text', 'text', 'text'],
    returns: 'text',
    insertsFrom: 2,
    create: (site) => textFunction(site, replaced),
  },
  file: {
    usage: 'file()',
    help: 'the name of the input that the row is from',
    parameters: [],
    returns: 'text',
    bind: (_, { ast }) => fixed(ast, { op: 'file', type: 'text' }),
  },
};
