// Turns syntax into terms. What a name means, and whether aggregates may be called, is up to the scope.
import { KaggError } from '../base/errors.js';
import { unknownName } from '../columns/schema.js';
import { among, compare, refuseConstants } from './comparison.js';
import { call, type Expr } from './expr.js';
import type { QueryFunction } from './functions/contract.js';
import { FUNCTIONS, OPERATIONS } from './functions/registry.js';
import { errorAt, textOf, type Ast, type AstOf } from './syntax.js';
import { backticksHint, fixed, inZone, literal, literalText, type Term } from './term.js';

export abstract class Binder {
  constructor(readonly zone?: string) {}

  /** Throws if the name is unknown. */
  protected abstract bindName(ast: AstOf<'name'>): Term;
  /** Binds a call that is no function, or returns undefined if the name is unknown. */
  protected abstract bindAggregate(ast: AstOf<'call'>): Term | undefined;
  /** Whether this text is the name of a column here. */
  abstract isColumn(name: string): boolean;

  bind(ast: Ast): Term {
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

  /** Binds an argument that is meant to be data. A constant that also names a column is a slip of SQL habit. */
  argument(ast: Ast): Term {
    const term = this.bind(ast);
    const text = literalText(term);
    if (text !== undefined && this.isColumn(text)) {
      throw errorAt(ast, `${textOf(ast)} is a constant here, but it also names a column`, backticksHint(text));
    }
    return term;
  }

  protected callableNames(): string[] {
    return [...FUNCTIONS.keys()];
  }

  private bindWord(ast: AstOf<'name'>): Term | undefined {
    const word = ast.name.toLowerCase();
    if (ast.isQuoted || !['true', 'false', 'null'].includes(word) || this.isColumn(ast.name)) return undefined;
    if (word === 'null') throw errorAt(ast, 'null is not a value', 'test for it with x is missing');
    return literal({ ...ast, kind: 'string', text: word });
  }

  private bindOperator(ast: AstOf<'operator'>): Term {
    const { name } = ast;
    const args = ast.args.map((arg) => this.bind(arg));
    if ('+-*/%'.includes(name)) {
      const isCount = name !== '/' && args.every((arg) => arg.isCount);
      const expr = call(name, 'number', ...args.map((arg) => arg.as('number')));
      return fixed(ast, expr, { isCount, isConstant: args.every((arg) => arg.isConstant) });
    }
    return fixed(ast, this.bindTest(name, args));
  }

  private bindTest(name: string, args: Term[]): Expr {
    const [subject, ...rest] = args;
    switch (name) {
      case 'and':
      case 'or':
      case 'not':
        return call(name, 'condition', ...args.map((arg) => arg.as('condition')));
      case 'in':
        return among(subject, rest);
      case 'between':
        return call('and', 'condition', compare('>=', subject, rest[0]), compare('<=', subject, rest[1]));
      case 'is missing':
        refuseConstants(subject);
        return call(name, 'condition', subject.as('any'));
      case '~':
        refuseConstants(subject);
        return this.checked(
          call(name, 'condition', subject.as('text'), this.constantArgument(rest[0], 'text')),
          rest[0],
        );
      default:
        return compare(name, subject, rest[0]);
    }
  }

  private bindCall(ast: AstOf<'call'>): Term {
    const aggregate = this.bindAggregate(ast);
    if (aggregate) return aggregate;
    const name = ast.name.toLowerCase();
    const definition = FUNCTIONS.get(name);
    if (!definition) {
      const { reason, hint } = unknownName('function', ast.name, this.callableNames()).problem;
      throw errorAt(ast, reason, hint);
    }
    const { parameters, usage, fewest = parameters.length, repeats } = definition;
    if (ast.where || ast.isDistinct || ast.args.length < fewest || (ast.args.length > parameters.length && !repeats)) {
      throw errorAt(ast, `${name} is called as ${usage}`);
    }
    const args = ast.args.map((arg, index) => (index === 0 ? this.argument(arg) : this.bind(arg)));
    const apply = (operation: string, other = definition): Term => this.apply(ast, operation, other, args);
    return definition.bind ? definition.bind(args, { ast, apply }) : apply(name);
  }

  private apply(ast: Ast, name: string, { parameters, returns, isOrdered }: QueryFunction, args: Term[]): Term {
    const exprs = args.map((arg, index) => {
      const parameter = parameters[Math.min(index, parameters.length - 1)];
      if (parameter === 'constant number') return this.constantArgument(arg, 'number');
      return parameter === 'constant text' ? this.constantArgument(arg, 'text') : arg.as(parameter);
    });
    const expr = inZone(this.checked(call(name, returns, ...exprs), args.at(-1)), this.zone);
    return fixed(ast, expr, { isOrdered, isConstant: args.length > 0 && args.every((arg) => arg.isConstant) });
  }

  private constantArgument(term: Term, type: 'number' | 'text'): Expr {
    if (literalText(term) === undefined) throw errorAt(term.ast, `${textOf(term.ast)} must be a constant ${type}`);
    return term.as(type);
  }

  /** Sets the operation up once now, so that a bad pattern or format is refused before any input is read. */
  private checked(expr: ReturnType<typeof call>, last: Term | undefined): Expr {
    try {
      OPERATIONS.get(expr.name)!.create({ expr, ignoresCase: false });
      return expr;
    } catch (error) {
      throw error instanceof KaggError && last ? errorAt(last.ast, error.problem.reason, error.problem.hint) : error;
    }
  }
}
