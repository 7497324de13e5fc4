import type { Truths } from '../../columns/truths.js';
import type { Doubt, ValueType, Vector } from '../../columns/vector.js';
import type { ReadingRules, RuledType } from '../../scalars/reading-rules.js';
import type { CallExpr, ConstantExpr, Expr } from '../expr.js';
import type { Ast } from '../syntax.js';
import type { Term, Want } from '../binding/term.js';

export interface Site {
  expr: CallExpr;
  ignoresCase: boolean;
  /** How the call's text is read in the input at hand. */
  rules: ReadingRules;
}

/** Works on a batch. The arguments have the types that the binder gave them, so each names its own. */
export type Run = { run(args: Vector[], doubts: Doubt[]): Vector }['run'];

export interface Operation {
  /** Sets up one use. What it returns may keep memos from batch to batch. */
  create: (site: Site) => Run;
  /** How many arguments it is given for each batch, if not all. The rest are constants, which `create` reads. */
  takes?: number;
  /** For a guard, which does not look at all its arguments in every row. */
  reached?: Reached;
  /** Whether it takes less than parsing a number does. */
  isLight?: boolean;
}

export interface Reached {
  /** The first argument that is guarded. */
  from: number;
  /**
   * True in the rows that reach this argument, unknown where only its value matters and not its doubts, and false in
   * the others. It is given the arguments before, and this answer for the one before.
   */
  rows(index: number, args: Vector[], before: () => Truths, length: number): Truths;
}

/** An operation that a query can call by name. */
export interface QueryFunction extends Partial<Operation> {
  usage: string;
  help: string;
  parameters: (Want | 'constant number' | 'constant text')[];
  /** How many arguments it needs, if not all; and whether the last may come any number of times. */
  fewest?: number;
  repeats?: boolean;
  returns: ValueType;
  /** It reads its text as this, so its site needs the rules for that. */
  reads?: RuledType;
  /** Its text sorts in a meaningful order. */
  isOrdered?: boolean;
  /** Its text is a label that may have a time of day. */
  hasClock?: boolean;
  /** It measures the time between its dates, so under `--tz` one with no offset is on that zone's clock. */
  measuresTime?: boolean;
  /** The form of such labels, where that depends on the call. */
  labelFormOf?: (expr: CallExpr) => Term['labelForm'];
  /** Given `a - b`, it would lose a row that lacks `b`, as that itself would. */
  keepsAddends?: boolean;
  /** It leaves a cell what it was: a number, a date or a truth value. */
  keepsKind?: boolean;
  /** Its arguments from this one on end up in its text. */
  insertsFrom?: number;
  /** Its first argument may be a JSON array or object, which other functions refuse. */
  takesNested?: boolean;
  /** Where that argument can be one, what is worked out in place of the `plain` call. */
  whenNested?: (plain: CallExpr) => Expr;
  /** For a function whose types depend on its arguments. */
  bind?: (args: Term[], site: BindSite) => Term;
}

export interface BindSite {
  ast: Ast;
  isVersion1: boolean;
  /** Binds an operation in the usual way. */
  apply: (name: string, definition?: QueryFunction) => Term;
}

export function constantAt({ expr }: Pick<Site, 'expr'>, index: number): string | undefined {
  return (expr.args[index] as ConstantExpr | undefined)?.text;
}
