import { choose, missingIn } from '../../columns/rows/choices.js';
import { missingVector } from '../../columns/rows/stacking.js';
import type { Truths } from '../../columns/truths.js';
import type { Vector } from '../../columns/vector.js';
import { call, constant, leavesOf, type Expr } from '../expr.js';
import { textOf } from '../syntax.js';
import { originAmong } from '../binding/origin.js';
import { cast, literalText, orderingOf, type Ordering, type Term, type Want } from '../binding/term.js';
import type { BindSite, Operation, QueryFunction, Reached } from './contract.js';

/** Each argument is reached by the rows that all those before it have let through. */
function inTurn(letThrough: (arg: Vector) => Truths): Reached {
  return {
    from: 1,
    rows: (index, args, before) => (index === 1 ? letThrough(args[0]) : before().and(letThrough(args[index - 1]))),
  };
}

function connective(isAnd: boolean): Operation {
  return {
    create: () => (args: Truths[]) => args.reduce((all, next) => (isAnd ? all.and(next) : all.or(next))),
    reached: inTurn((arg) => (isAnd ? (arg as Truths) : (arg as Truths).unlessTrue())),
    isLight: true,
  };
}

export const LOGIC: Record<string, Operation> = {
  and: connective(true),
  or: connective(false),
  not: { create: () => (args: Truths[]) => args[0].not(), isLight: true },
  /** Its argument, in which a cell that cannot be read is merely missing. */
  unchecked: {
    create: () => (args) => args[0],
    reached: { from: 0, rows: (_index, _args, _before, length) => missingVector('condition', length) as Truths },
  },
};

/** A choice among terms has their one type. Among cells it is a cell, read as its place in the query asks. */
function choice({ ast, isVersion1 }: BindSite, name: string, guards: Expr[], choices: Term[]): Term {
  const type = typeOfChoice(choices);
  const origin = originAmong(choices);
  const measures = type === 'text' && !isVersion1 ? choices.filter(isMeasure) : [];
  const as = (want: Want): Expr => {
    // Each choice is read by the rules of its own column.
    const isReadApart =
      type === 'cell' || (type === 'text' && origin !== undefined && want !== 'any' && want !== 'text');
    const isShown = type === 'number' && (want === 'any' || want === 'text');
    const exprs = choices.map((term) => {
      if (!isReadApart && measures.includes(term)) return call('to number cell', 'text', term.as('text'));
      return isShown ? shownNumber(term) : term.as(!isReadApart ? type : want === 'text' ? 'any' : want);
    });
    return cast(ast, call(name, exprs[0].type, ...guards, ...exprs), want, origin);
  };
  const variables = choices.filter((term) => !term.isConstant);
  if (type !== 'cell' && type !== 'text')
    return { ast, type, as, addends: variables.length === 1 ? variables[0].addends : undefined };
  const partOf = choices.find((term) => term.partOf)?.partOf;
  const mayNest = choices.some((term) => term.mayNest);
  const spellsArrays = (): boolean => choices.some((term) => term.spellsArrays?.());
  const mayBeMeasure = measures.length > 0 || choices.some((term) => term.mayBeMeasure);
  return {
    ast,
    type,
    origin,
    mayNest,
    spellsArrays,
    mayBeMeasure,
    as,
    ...(type === 'cell' ? kindAmong(choices) : { partOf, ...(!isVersion1 && sharedOrdering(choices)) }),
  };
}

/** That of labels which all have one form. Those of a zone's clock have their order only as they are. */
function sharedOrdering(choices: Term[]): Ordering | undefined {
  const label = choices.find(({ labelForm }) => labelForm);
  const fits = (term: Term): boolean =>
    label!.labelForm!.pattern.test(term.labelForm?.example ?? literalText(term) ?? '');
  return label && label.clockZone === undefined && choices.every(fits) ? orderingOf(label) : undefined;
}

/** Whether a term is a number of the result that `--decimals` would round. */
function isMeasure(term: Term): boolean {
  const isOfResult = ({ op }: Expr): boolean => op === 'answer' || op === 'derived';
  return term.type === 'number' && !term.isCount && leavesOf(term.as('any')).some(isOfResult);
}

/** A cell beside a number is read as one, which a code such as `01234` would not survive. */
function shownNumber(term: Term): Expr {
  if (term.type !== 'cell') return term.as('any');
  return call('to no code', 'number', term.as('number'), term.as('text'), constant('text', textOf(term.ast)));
}

/** That of the first cell whose column has any values. */
function kindAmong(choices: Term[]): Pick<Term, 'kind' | 'isTruth'> {
  const cells = choices.filter((term) => term.kind).sort((a, b) => Number(!a.origin) - Number(!b.origin));
  const first = (): Term => cells.find((term) => term.kind!() !== 'empty') ?? cells[0];
  return { kind: () => first().kind!(), isTruth: () => first().isTruth?.() ?? false };
}

/** A string in the query can stand beside a cell or a date. Any other mix of types is text. */
function typeOfChoice(choices: Term[]): Term['type'] {
  const isString = (term: Term): boolean => term.ast.kind === 'string';
  const types = new Set(choices.filter((term) => term.type !== 'cell' && !isString(term)).map(({ type }) => type));
  if (types.size === 0) return choices.every(isString) ? 'text' : 'cell';
  return types.size === 1 && (types.has('date') || !choices.some(isString)) ? [...types][0] : 'text';
}

export const CHOICES: Record<string, QueryFunction> = {
  if: {
    usage: 'if(condition, a, b)',
    help: 'a where the condition is true, else b',
    parameters: ['condition', 'any', 'any'],
    returns: 'text',
    bind: ([condition, ...choices], site) => choice(site, 'if', [condition.as('condition')], choices),
    create:
      () =>
      ([condition, a, b]) =>
        choose(condition as Truths, a, b),
    reached: { from: 1, rows: (index, [condition]: Truths[]) => (index === 1 ? condition : condition.unlessTrue()) },
    isLight: true,
  },
  coalesce: {
    usage: 'coalesce(a, b…)',
    help: 'the first that is not missing',
    parameters: ['any', 'any'],
    repeats: true,
    returns: 'text',
    bind: (choices, site) => choice(site, 'coalesce', [], choices),
    create: () => (args) =>
      args.reduceRight((rest, first) => choose(missingIn(first).and(missingIn(rest).not()), rest, first)),
    reached: inTurn(missingIn),
    isLight: true,
  },
};
