import { scratch } from '../../kernel/scratch.js';
import { Texts } from '../../columns/texts.js';
import { asTexts, type ValueType, type Vector } from '../../columns/vector.js';
import { Dates } from '../../columns/dates.js';
import { Numbers } from '../../columns/numbers.js';
import { TRUE, Truths } from '../../columns/truths.js';
import { call, type Expr } from '../expr.js';
import type { Ast } from '../syntax.js';
import { cast, type Term, type Want } from '../term.js';
import type { Operation, QueryFunction } from './contract.js';

const isTrue = (condition: Vector, row: number): boolean => (condition as Truths).values[row] === TRUE;

function connective(isAnd: boolean): Operation {
  function run([first, ...rest]: Truths[]): Truths {
    const values = first.values.slice();
    for (const { values: next } of rest) {
      for (let row = 0; row < values.length; row++) {
        values[row] = isAnd ? Math.min(values[row], next[row]) : Math.max(values[row], next[row]);
      }
    }
    return new Truths(values);
  }
  return {
    create: () => run,
    reaches: (index, args, row) => args.slice(0, index).every((before) => isTrue(before, row) === isAnd),
  };
}

export const LOGIC: Record<string, Operation> = {
  and: connective(true),
  or: connective(false),
  not: { create: () => (args: Truths[]) => new Truths(args[0].values.map((value) => TRUE - value)) },
  /** Its argument, in which a cell that cannot be read is merely missing. */
  unchecked: { create: () => (args) => args[0], reaches: () => false },
};

/** Each row from the one of `choices`, all of one type, that `pick` names. */
function choose(type: ValueType, choices: Vector[], pick: (row: number) => number): Vector {
  const { length } = choices[0];
  if (type === 'date') return Dates.from(length, (row) => (choices[pick(row)] as Dates).at(row));
  if (type === 'condition') return Truths.from(length, (row) => (choices[pick(row)] as Truths).values[row]);
  if (type === 'number') {
    const columns = choices as Numbers[];
    const numbers = Numbers.missing(length, Math.max(...columns.map(({ scale }) => scale)));
    for (let row = 0; row < length; row++) numbers.copy(row, columns[pick(row)], row);
    return numbers;
  }
  const columns = choices.map(asTexts);
  const spans = scratch.integers(2 * length);
  const types = new Uint8Array(length);
  for (let row = 0; row < length; row++) {
    const chosen = columns[pick(row)];
    spans[2 * row] = chosen.spans()[2 * row];
    spans[2 * row + 1] = chosen.spans()[2 * row + 1];
    types[row] = chosen.typeAt(row);
  }
  return Texts.ofSpans(spans, types);
}

/** A choice among terms has their one type. Among cells it is a cell, read as its place in the query asks. */
function choice(ast: Ast, name: string, guards: Expr[], choices: Term[]): Term {
  const type = typeOfChoice(choices);
  const origin = choices.find((term) => term.origin)?.origin;
  const as = (want: Want): Expr => {
    // Each choice is read by the rules of its own column.
    const isReadApart =
      type === 'cell' || (type === 'text' && origin !== undefined && want !== 'any' && want !== 'text');
    const exprs = choices.map((term) => term.as(!isReadApart ? type : want === 'text' ? 'any' : want));
    return cast(ast, call(name, exprs[0].type, ...guards, ...exprs), want, origin);
  };
  if (type !== 'cell' && type !== 'text') return { ast, type, as };
  const { kind, isTruth } =
    choices.find((term) => term.type === type && term.origin) ?? choices.find((term) => term.kind) ?? {};
  const partOf = choices.find((term) => term.partOf)?.partOf;
  const mayNest = choices.some((term) => term.mayNest);
  return { ast, type, origin, mayNest, as, ...(type === 'cell' ? { kind, isTruth } : { partOf }) };
}

/** A string in the query can stand beside a cell or a date. Any other mix of types is text. */
function typeOfChoice(choices: Term[]): Term['type'] {
  const isString = (term: Term): boolean => term.ast.kind === 'string';
  const types = new Set(choices.filter((term) => term.type !== 'cell' && !isString(term)).map(({ type }) => type));
  if (types.size === 0) return choices.every(isString) ? 'text' : 'cell';
  return types.size === 1 && (types.has('date') || !choices.some(isString)) ? [...types][0] : 'text';
}

const firstPresent = (args: Vector[], row: number): number => args.findIndex((arg) => !arg.isMissing(row));

export const CHOICES: Record<string, QueryFunction> = {
  if: {
    usage: 'if(condition, a, b)',
    help: 'a where the condition is true, else b',
    parameters: ['condition', 'any', 'any'],
    returns: 'text',
    bind: ([condition, ...choices], { ast }) => choice(ast, 'if', [condition.as('condition')], choices),
    create: (site) => (args) => choose(site.expr.type, args.slice(1), (row) => (isTrue(args[0], row) ? 0 : 1)),
    reaches: (index, args, row) => index === 0 || isTrue(args[0], row) === (index === 1),
  },
  coalesce: {
    usage: 'coalesce(a, b…)',
    help: 'the first that is not missing',
    parameters: ['any', 'any'],
    repeats: true,
    returns: 'text',
    bind: (choices, { ast }) => choice(ast, 'coalesce', [], choices),
    create: (site) => (args) => choose(site.expr.type, args, (row) => Math.max(firstPresent(args, row), 0)),
    reaches: (index, args, row) => firstPresent(args.slice(0, index), row) < 0,
  },
};
