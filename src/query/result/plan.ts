// The part of a plan that works on finished groups. It is plain data.
import type { ReadingRules } from '../../scalars/reading-rules.js';
import type { Expr } from '../expr.js';

export interface SortKey {
  expr: Expr;
  isDescending: boolean;
  /** For a text that is read as a number or a date: the text, by which cells that are neither go. */
  written?: Expr;
  /** It goes as a number only if every group's text is one, else by a natural order that all have, else as `written`. */
  isTentative?: boolean;
  /** Unless its column is of numbers or dates: how to read its texts, should they all be dates. */
  lateDates?: { rules: ReadingRules; allowsWords: boolean };
  /** It is asked for as text, and so has no natural order. */
  isText?: boolean;
  /** Under `--ignore-case` each group of several keys has its own first spelling, so text goes by its lower case. */
  isCaseless?: boolean;
  /** It is a key of numbers, which are versions if all have a point and some have more. */
  mayBeVersions?: boolean;
  /** Its texts turned out to be versions or IP addresses. */
  hasVersions?: boolean;
  /** For a version 1 state, in which a number with a decimal comma counted as text. */
  isLenient?: boolean;
  /** For the label of a period: the key that made it, whose steps it goes by. */
  madeBy?: Expr;
}

/** The bound `--having` and `--sort`. */
export interface Refinement {
  having?: Expr;
  sort: SortKey[];
}

/** An answer as a fraction of its sum over the groups that agree on these keys. */
export interface Share {
  kind: 'share';
  expr: Expr;
  keys: number[];
  /** What is divided by that sum, if not the answer itself. */
  part?: Expr;
}

/** One use of a window. */
export interface WindowCall {
  kind: 'window';
  name: string;
  expr: Expr;
  size: number;
}

/** A value of a group that depends on other groups. Each may read those before it. */
export type Derived = Share | WindowCall;

/** A key to run along. The groups that agree on all other keys make a *series*. */
export interface Axis {
  key: number;
  others: number[];
  order: SortKey;
  /** What makes the key's values, if they are periods or bins. */
  madeBy?: Expr;
  /** For the names of the columns of `--unpivot`: each one's place. */
  places?: [string, number][];
}

/** An axis to fill. A key that follows from its key, as the year does from the month, is not among its others. */
export interface Filling extends Axis {
  implied: { key: number; expr: Expr }[];
}
