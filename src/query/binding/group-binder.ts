import type { Aggregate, Parameter } from '../../aggregates/contract.js';
import { aggregateNames, SHARE } from '../../aggregates/registry.js';
import { findName, spelled, unknownName } from '../../columns/schema.js';
import { argumentOf, fractionOf, orderedType, pickedOrigin } from './aggregate-arguments.js';
import { call, intern, leavesOf, type Expr } from '../expr.js';
import { wayOfSeveral } from './foreign-names.js';
import { OutputBinder } from './output-binder.js';
import type { Call } from '../plan.js';
import type { Shaping } from '../query.js';
import type { Derived, Refinement, Share, WindowCall } from '../result/plan.js';
import { windowTerm } from '../result/window-binder.js';
import { WINDOWS } from '../result/windows.js';
import type { RowBinder } from './row-binder.js';
import { refusePositionsAsConstants } from './slips.js';
import { errorAt, textOf, type Ast, type AstOf } from '../syntax.js';
import { cast, fixed, inZone, naturalType, onClock, orderingOf, type Term, type Want } from './term.js';
import type { Tuple } from './tuple.js';

/** Binds expressions over finished groups, and collects the aggregates that they call. */
export class GroupBinder extends OutputBinder {
  readonly calls: Call[] = [];
  readonly derived: Derived[] = [];
  /** The calls of the outputs, once those are bound. */
  private printed?: readonly Call[];

  constructor(
    private readonly rows: RowBinder,
    private readonly tuple: Tuple,
    private readonly keyNames: string[],
    /** The key that windows run along. */
    private readonly windowKey: number,
  ) {
    super(rows.zone, rows.isVersion1);
  }

  /** The registry's name for what the user wrote: as it is for a custom aggregate, in any case for a built-in. */
  aggregateName(name: string): string | undefined {
    return [name, name.toLowerCase()].find((spelling) => this.rows.scope.registry.has(spelling));
  }

  aggregate(name: string): Aggregate {
    return this.rows.scope.registry.get(name)!;
  }

  /** The answer of an aggregate on these arguments. */
  answer(ast: Ast, name: string, args: Term[], where?: Expr): Term {
    const { parameters, returns, usage } = this.aggregate(name);
    const fits = parameters[0] === 'native' ? args.length > 0 : args.length === parameters.length;
    if (!fits && !(name === 'count' && args.length === 0))
      throw errorAt(ast, `${name} is called as ${usage}`, wayOfSeveral(ast));
    const parameterAt = (index: number): Parameter => parameters[Math.min(index, parameters.length - 1)];
    const constants = args.filter((_, index) => parameterAt(index) === 'fraction').map(fractionOf);
    const { isVersion1 } = this;
    const data = args.slice(0, args.length - constants.length);

    // A picked cell is read as what its answer is used for, so that last(x) - first(x) goes by x's decimal mark.
    const slot = (picked: Want): Expr => {
      const exprs = data.map((arg, index) =>
        argumentOf(arg, { aggregate: name, parameter: parameterAt(index), isFirst: index === 0, picked, isVersion1 }),
      );
      const index = intern(this.calls, { aggregate: name, args: exprs, constants, where });
      const isNumber = returns === 'number' || returns === 'count';
      const isOrderedNumber = parameters[0] === 'ordered' && exprs[0].type === 'number';
      const answer: Expr = { op: 'answer', type: isNumber || isOrderedNumber ? 'number' : 'text', index };
      return exprs[0]?.op === 'call' && exprs[0].name === 'in clock order' ? call('as label', 'text', answer) : answer;
    };
    const label = where === undefined ? callLabel(name, args) : undefined;
    if (returns !== 'argument' && returns !== 'custom')
      return fixed(ast, slot('any'), {
        label,
        isCount: returns === 'count',
        mayNest: returns === 'list' && !isVersion1,
      });
    if (returns === 'custom') return { ...fixed(ast, slot('any')), type: 'cell', kind: () => 'number', label };

    // So is the extreme of a column that has no values yet, and so no kind.
    const hasNoKind = parameters[0] === 'ordered' && !isVersion1 && args[0].kind?.() === 'empty';
    const isCell = hasNoKind || (parameters[0] === 'picked' && args[0].type === 'cell');
    const type = isCell ? 'cell' : parameters[0] === 'ordered' ? orderedType(args[0], true) : naturalType(args[0]);
    const origin = type === 'text' || isCell ? pickedOrigin(args[0], isVersion1) : undefined;
    const as = (want: Want): Expr => {
      const wanted = want === 'any' && type !== 'cell' ? type : want;
      const expr = cast(ast, slot(isCell && (want === 'number' || want === 'date') ? want : 'any'), wanted, origin);
      return want === 'date' && !origin && !isVersion1 ? inZone(expr, this.zone) : expr;
    };
    const { kind, isTruth, mayNest, spellsArrays, clockZone } = args[0];
    const dateOrigin = args[0].origin ?? args[0].dateOrigin;
    const ordering = type === 'text' && args[0].labelForm && !isVersion1 ? orderingOf(args[0]) : {};
    const partOf = type === 'text' && !isVersion1 ? args[0].partOf : undefined;
    const traits = { kind, partOf, isTruth, mayNest, spellsArrays, origin, dateOrigin, ...ordering };
    return onClock({ ast, type, ...traits, label, as }, clockZone);
  }

  override refinement(shaping: Shaping): Refinement {
    this.printed ??= this.isVersion1 ? [] : [...this.calls];
    return super.refinement(shaping);
  }

  protected override bindName(ast: AstOf<'name'>): Term {
    if (this.isColumn(ast.name)) return super.bindName(ast);
    const aggregate = ast.isQuoted ? undefined : this.aggregateName(ast.name);
    if (aggregate !== undefined) return this.bareAggregate(ast, aggregate);
    if (!this.rows.isColumn(ast.name)) return super.bindName(ast);
    const outputs = this.names.length > 0 ? `; the outputs are: ${this.names.join(', ')}` : '';
    const hint = aggregatingHint(this.rows.bind(ast), spelled(ast.name)) + outputs;
    throw errorAt(ast, `"${ast.name}" is a column of the input, not of the result`, hint);
  }

  protected override bindAggregate(ast: AstOf<'call'>, isBare = false): Term | undefined {
    if (ast.name.toLowerCase() === 'share') return this.share(ast);
    let name = this.aggregateName(ast.name);
    if (name === undefined && WINDOWS.has(ast.name.toLowerCase()))
      return windowTerm(
        ast,
        (arg) => this.bind(arg),
        (window) => this.addWindow(window),
      );
    if (name === undefined) {
      // A computed key is known by its text, as in --having 'year(date) > 2020'.
      const output = this.find(textOf(ast));
      return output && { ...output, ast };
    }
    if (ast.isDistinct && name !== 'count') throw errorAt(ast, 'only count takes distinct');
    if (ast.isDistinct) name = 'count_distinct';

    const fraction = this.aggregate(name).parameters.indexOf('fraction');
    const args = ast.args.map((arg, index) => (index === fraction ? this.rows.bind(arg) : this.dataOf(arg, name)));
    const countsRows = name === 'count' && !(isBare && this.tuple.given.length > 0);
    if (args.length === 0 && !countsRows) args.push(this.tuple.value(ast).term);
    return this.answer(ast, name, args, ast.where && this.rows.condition(ast.where));
  }

  protected override callableNames(): string[] {
    return [...aggregateNames(this.rows.scope.registry), ...WINDOWS.keys(), ...super.callableNames()];
  }

  /** After the outputs, `count` alone may mean a column that they aggregate, or their own `count(x)`. */
  private bareAggregate(ast: AstOf<'name'>, name: string): Term {
    const { printed = [], names } = this;
    const outputs = `the outputs are: ${names.join(', ')}`;
    const isCount = (leaf: Expr): boolean => leaf.op === 'column' && leaf.column.name === 'count';
    if (ast.name === 'count' && printed.some(({ args }) => args.flatMap(leavesOf).some(isCount)))
      throw errorAt(ast, 'count is both an aggregate and a column of the input', `count() counts rows; ${outputs}`);

    const term = this.bindAggregate({ ...ast, kind: 'call', args: [], isDistinct: false }, true)!;
    const rival = names.find((output) => output.startsWith(`${name}_`) || output.startsWith(`${name}(`));
    if (rival === undefined || printed.every(({ aggregate }) => aggregate !== name)) return term;
    if (leavesOf(term.as('any')).every((leaf) => leaf.op !== 'answer' || leaf.index < printed.length)) return term;
    throw errorAt(
      ast,
      `${name} alone is not the ${name} that is printed`,
      `write the call in full, or an output's name; ${outputs}`,
    );
  }

  /** `count(1)` counts rows, as in SQL. */
  private dataOf(ast: Ast, aggregate: string): Term {
    this.refuseOutputAsData(ast, aggregate);
    const term = this.rows.argument(ast);
    if (!term.isConstant || this.isVersion1 || (aggregate === 'count' && textOf(ast) === '1')) return term;
    const names = this.rows.scope.catalog.names();
    const isNameless = names.every((name, index) => name === `c${index + 1}`);
    const mayWeighRows = ast.kind === 'number' && (aggregate === 'sum' || textOf(ast) === '1');
    if (isNameless || !mayWeighRows) refusePositionsAsConstants(term, names.length);
    return term;
  }

  /** A member of that name may be in any record, so only a table's input is known to lack it. */
  private refuseOutputAsData(ast: Ast, aggregate: string): void {
    const { catalog, aliases } = this.rows.scope;
    if (ast.kind !== 'name' || ast.name === 'value' || !this.names.includes(ast.name)) return;
    if (aliases?.has(ast.name) || catalog.assume(ast.name)) return;
    const name = spelled(ast.name);
    const hint = `share(${name}) is its part of the whole, and a second run takes all groups: | kagg '${aggregate}(${name})'`;
    throw errorAt(ast, `${name} is an output, and ${aggregate} takes the input's rows`, hint);
  }

  /** A running total of shares is the share of a running total, which is rounded once and so ends at 1. */
  private addWindow(window: WindowCall): number {
    const share = window.name === 'cumsum' ? this.shareAt(window.expr) : undefined;
    if (!share || share.keys.includes(this.windowKey)) return intern(this.derived, window);
    const index = intern(this.derived, { ...window, expr: share.expr });
    return intern(this.derived, { ...share, part: { op: 'derived', type: 'number', index } });
  }

  /** The share that an expression is, if it is one that the query wrote. */
  private shareAt(expr: Expr): Share | undefined {
    const item = expr.op === 'derived' ? this.derived[expr.index] : undefined;
    return item?.kind === 'share' && !item.part ? item : undefined;
  }

  private share(ast: AstOf<'call'>): Term {
    if (ast.args.length === 0 || ast.where) throw errorAt(ast, `share is called as ${SHARE.usage}`);
    const expr = this.bind(ast.args[0]).as('number');
    if (leavesOf(expr).some((leaf) => this.shareAt(leaf))) throw errorAt(ast, 'a share cannot be taken of a share');
    const keys = ast.args.slice(1).map((key) => {
      const name = key.kind === 'name' ? key.name : textOf(key);
      const index = findName(this.keyNames, name);
      if (index === undefined) throw unknownName('key', name, this.keyNames);
      return index;
    });
    return fixed(ast, { op: 'derived', type: 'number', index: intern(this.derived, { kind: 'share', expr, keys }) });
  }
}

/** A column that is the same throughout a key, as a price or a target may be, must not be added up. */
function aggregatingHint(column: Term, name: string): string {
  const type = naturalType(column);
  if (type === 'number')
    return `put it inside an aggregate: sum(${name}) adds it up, and first(${name}) takes it once for each key`;
  const aggregate = type === 'date' ? 'min' : 'first';
  return `--where tests it and --key groups by it, or put it inside an aggregate, as in ${aggregate}(${name})`;
}

/** `max(score)` is named `max_score`, and `count()` is named `count`. */
function callLabel(name: string, args: Term[]): string | undefined {
  if (args.length === 0 || (args.length === 1 && args[0].label === '')) return name;
  return args.length === 1 && args[0].label !== undefined ? `${name}_${args[0].label}` : undefined;
}
