// Binds a function to its arguments.
import { KaggError } from '../../base/errors.js';
import type { Binder } from './binder.js';
import { call, type CallExpr, type Expr } from '../expr.js';
import type { QueryFunction } from '../functions/contract.js';
import { OPERATIONS } from '../functions/registry.js';
import { checkedMarks, readingOf, type Origin } from './origin.js';
import { refuseSplitAsArray } from './slips.js';
import { errorAt, textOf, type Ast } from '../syntax.js';
import { cast, fixed, inZone, literalText, onClock, scalarText, type Term, type Want } from './term.js';

export function applyFunction(ast: Ast, name: string, definition: QueryFunction, args: Term[], binder: Binder): Term {
  const { parameters, returns, isOrdered, reads, takesNested, whenNested } = definition;
  const parameterAt = (index: number): QueryFunction['parameters'][0] =>
    parameters[Math.min(index, parameters.length - 1)];
  const exprs = args.map((arg, index) => {
    const parameter = parameterAt(index);
    if (parameter === 'constant number') return constantArgument(arg, 'number');
    if (parameter === 'constant text') return constantArgument(arg, 'text');
    if (definition.measuresTime && !binder.isVersion1) return onClock(arg, binder.zone).as(parameter);
    if (parameter !== 'text' || (index === 0 && takesNested)) return arg.as(parameter);
    return reads === 'number' ? checkedMarks(scalarText(arg), arg.origin) : scalarText(arg);
  });

  const source = args.find((arg, index) => arg.origin && parameterAt(index) === 'text');
  const expr = checked(
    { ...call(name, returns, ...exprs), ...(reads && readingOf(source?.origin, reads)) },
    args.at(-1),
  );
  if (whenNested) refuseSplitAsArray(name, args);
  if (whenNested && args[0].mayNest) return fixed(ast, whenNested(expr));
  if (whenNested && args[0].spellsArrays?.())
    return fixed(ast, whenNested({ ...expr, args: expr.args.with(0, call('to arrays', 'text', expr.args[0])) }));
  const dated = args.find((_, index) => parameterAt(index) === 'date') ?? (returns === 'date' ? args[0] : undefined);
  const dateOrigin = dated?.origin ?? dated?.dateOrigin;
  const traits = { isOrdered, dateOrigin, isConstant: args.length > 0 && args.every((arg) => arg.isConstant) };
  if (definition.keepsAddends)
    return fixed(ast, expr, { ...traits, addends: args[0].addends, factorSums: args[0].factorSums });
  if (definition.hasClock && !binder.isVersion1)
    return onClock(fixed(ast, expr, { ...traits, labelForm: definition.labelFormOf?.(expr) }), binder.zone);
  if (returns !== 'text' || !source) return fixed(ast, inZone(expr, binder.zone), traits);

  const origin = withMarkOf(args.slice(definition.insertsFrom ?? args.length), source);
  if (definition.keepsKind && source.type === 'cell') return sameKind(ast, expr, source);
  return fixed(ast, expr, { ...traits, origin, partOf: isOrdered ? undefined : (source.kind ?? source.partOf) });
}

function sameKind(ast: Ast, expr: CallExpr, cell: Term): Term {
  const { kind, isTruth, origin } = cell;
  const as = (want: Want): Expr => {
    if (want !== 'any' || kind!() === 'text') return cast(ast, expr, want, origin);
    return { ...call('unmarked', 'text', expr), ...readingOf(origin, 'text') };
  };
  return { ast, type: 'cell', kind, isTruth, origin, as };
}

/** Whoever writes `replace(x, ',', '.')` has made the point decimal. */
function withMarkOf(inserted: Term[], source: Term): Origin {
  const origin = source.origin!;
  const mark = inserted.map(literalText).find((text) => text === '.' || text === ',');
  return mark === undefined
    ? origin
    : { ...origin, mark: mark === '.' ? 'point' : 'comma', beforeMark: source.as('text') };
}

export function constantArgument(term: Term, type: 'number' | 'text'): Expr {
  if (literalText(term) === undefined) throw errorAt(term.ast, `${textOf(term.ast)} must be a constant ${type}`);
  return term.as(type);
}

/** Sets the operation up once now, so that a bad pattern or format is refused before any input is read. */
export function checked(expr: CallExpr, last: Term | undefined): CallExpr {
  try {
    OPERATIONS.get(expr.name)!.create({ expr, ignoresCase: false, rules: {} });
    return expr;
  } catch (error) {
    throw error instanceof KaggError && last ? errorAt(last.ast, error.problem.reason, error.problem.hint) : error;
  }
}
