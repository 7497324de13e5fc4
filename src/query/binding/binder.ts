// Turns syntax into terms. What a name means, and whether aggregates may be called, is up to the scope.
import { spelled } from '../../columns/schema.js';
import { applyFunction, checked, constantArgument } from './calls.js';
import { among, compare, refuseConstants } from './comparison.js';
import { connected, within } from './connectives.js';
import { call, type Expr } from '../expr.js';
import { unknownCall } from './foreign-names.js';
import { refuseHabits } from './habits.js';
import { FUNCTIONS } from '../functions/registry.js';
import { amongColumns, literal, truthLiteral } from './literal.js';
import {
  refuseDashedRange,
  refuseDateDifference,
  refuseJoinedText,
  refuseLoneTexts,
  refuseNamesAsConstants,
  refuseReversedDebits,
  refuseUnquotedDate,
  refuseWrittenAmount,
  refuseYearAsNumber,
} from './slips.js';
import { errorAt, textOf, type Ast, type AstOf } from '../syntax.js';
import { refuseWrappedRange } from './clocks.js';
import { fixed, scalarText, type Term } from './term.js';
import { addendsOf, factorSumsOf } from './whole-sums.js';

export abstract class Binder {
  constructor(
    readonly zone?: string,
    /** The query is that of a version 1 state, and must mean what it meant when that was saved. */
    readonly isVersion1 = false,
  ) {}

  /** Throws if the name is unknown. */
  protected abstract bindName(ast: AstOf<'name'>): Term;
  /** Binds a call that is no function, or returns undefined if the name is unknown. */
  protected abstract bindAggregate(ast: AstOf<'call'>): Term | undefined;
  /** Whether this text is the name of a column here. */
  abstract isColumn(name: string): boolean;

  bind(ast: Ast): Term {
    if (!this.isVersion1) refuseWrittenAmount(ast);
    if (!this.isVersion1) refuseHabits(ast);
    switch (ast.kind) {
      case 'name':
        return this.bindWord(ast) ?? this.bindName(ast);
      case 'call':
        return this.bindCall(ast);
      case 'operator':
        return this.bindOperator(ast);
      default:
        return literal(ast, this.zone);
    }
  }

  condition(ast: Ast): Expr {
    return this.bind(ast).as('condition');
  }

  /** Binds an argument that is meant to be data. */
  argument(ast: Ast): Term {
    const term = this.bind(ast);
    refuseNamesAsConstants(term, this);
    return term;
  }

  /** `$3` is the third column, unless one has that name. */
  protected positionIn({ name, isQuoted }: AstOf<'name'>): number | undefined {
    return !isQuoted && /^\$\d+$/.test(name) && !this.isColumn(name) ? Number(name.slice(1)) : undefined;
  }

  protected callableNames(): string[] {
    return [...FUNCTIONS.keys()];
  }

  private bindWord(ast: AstOf<'name'>): Term | undefined {
    const word = ast.name.toLowerCase();
    if (ast.isQuoted || !['true', 'false', 'null'].includes(word) || this.isColumn(ast.name)) return undefined;
    if (word === 'null')
      throw errorAt(
        ast,
        'null is not a value',
        'test for it with x is missing, and leave rows out with where, as in count(where x > 5)',
      );
    return this.isVersion1 ? literal({ ...ast, kind: 'string', text: word }) : truthLiteral(ast, word);
  }

  private bindOperator(ast: AstOf<'operator'>): Term {
    const { name } = ast;
    const args = ast.args.map((arg) => this.bind(arg));
    if ('+-*/%^'.includes(name)) {
      if (name === '-') refuseDateDifference(args);
      if (!this.isVersion1) refuseYearAsNumber(args, this);
      const isCount = !'/^'.includes(name) && args.every((arg) => arg.isCount);
      const expr = call(name, 'number', ...args.map((arg) => arg.as('number')));
      return fixed(ast, expr, {
        isCount,
        addends: addendsOf(name, args),
        factorSums: factorSumsOf(name, args),
        isConstant: args.every((arg) => arg.isConstant),
      });
    }
    refuseUnquotedDate(args);
    if (!this.isVersion1) refuseDashedRange(args);
    return fixed(ast, this.bindTest(name, args));
  }

  private bindTest(name: string, args: Term[]): Expr {
    const [subject, ...rest] = args;
    switch (name) {
      case 'and':
      case 'or':
        refuseJoinedText(args);
        refuseLoneTexts(args);
        return connected(
          name,
          args.map((arg) => arg.as('condition')),
        );
      case 'not':
        return call(name, 'condition', subject.as('condition'));
      case 'in':
        return among(subject, rest, this);
      case 'between':
        if (!this.isVersion1) refuseWrappedRange(subject, rest);
        if (!this.isVersion1) refuseReversedDebits(rest);
        return within(compare('>=', [subject, rest[0]], this), compare('<=', [subject, rest[1]], this));
      case 'is missing':
        refuseConstants(subject);
        return call(name, 'condition', subject.as('any'));
      case '~':
        refuseConstants(subject);
        return checked(call(name, 'condition', scalarText(subject), constantArgument(rest[0], 'text')), rest[0]);
      default:
        return compare(name, args, this);
    }
  }

  private bindCall(ast: AstOf<'call'>): Term {
    const aggregate = this.bindAggregate(ast);
    if (aggregate) return aggregate;
    const name = ast.name.toLowerCase();
    const definition = FUNCTIONS.get(name);
    if (!definition) throw this.unknownFunction(ast);
    const { parameters, usage, fewest = parameters.length, repeats } = definition;
    if (ast.where || ast.isDistinct || ast.args.length < fewest || (ast.args.length > parameters.length && !repeats)) {
      throw errorAt(ast, `${name} is called as ${usage}`);
    }
    const given = ast.args.map((arg, index) => (index === 0 ? this.argument(arg) : this.bind(arg)));
    if (!this.isVersion1) refuseYearAsNumber(given, this);
    const args = amongColumns(given, this.zone);
    const apply = (operation: string, other = definition): Term => applyFunction(ast, operation, other, args, this);
    return definition.bind ? definition.bind(args, { ast, apply, isVersion1: this.isVersion1 }) : apply(name);
  }

  /** A column such as `Amount (USD)` reads as a call. */
  private unknownFunction(ast: AstOf<'call'>): Error {
    const text = textOf(ast);
    if (this.isColumn(text))
      return errorAt(ast, `${text} reads as a call`, `this name goes in backticks: ${spelled(text)}`);
    const { reason, hint } = unknownCall('function', ast.name, this.callableNames()).problem;
    return errorAt(ast, reason, hint);
  }
}
