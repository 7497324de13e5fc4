// Works compiled expressions out for the rows of a batch.
//
// A cell that cannot be read stands as missing, and is noted as a doubt. The guards (`and`, `or`, `if`) pass on only the
// doubts of the rows that they reach. Where they reach few, they have a costly argument worked out for those alone.
import { gatherIntegers } from '../columns/rows/selection.js';
import { spreadRows, takeRows } from '../columns/rows/stacking.js';
import { FALSE, TRUE, type Truths } from '../columns/truths.js';
import { doubtsAmong, trueRows, type Doubt, type Vector } from '../columns/vector.js';
import { range } from '../kernel/ranges.js';
import type { Node } from './evaluator.js';
import type { CallExpr, Leaf } from './expr.js';
import { inCondition } from './tested-doubts.js';

/** A batch of input rows, or of finished groups. */
export interface Source<Own extends Leaf = Leaf> {
  readonly length: number;
  read(leaf: Own, doubts: Doubt[]): Vector;
  /** See `Batch`. */
  readSome?(leaf: Own, rows: Int32Array, doubts: Doubt[]): Vector | undefined;
  /** Where rows have been multiplied: a call's value, if it reads only `leaves` that the rows had before that. */
  inherit?(call: CallExpr, leaves: readonly Own[], doubts: Doubt[]): Vector | undefined;
}

/** A node's value, and the doubts that its rows reach. */
export interface Outcome<T extends Vector = Vector> {
  value: T;
  doubts: readonly Doubt[];
}

/** Rows are worked on apart once they are no more than this share. */
export const NARROW_SHARE = 0.7;
/** The least cost for which a guard's argument is worked out apart, and a function of one column for each value. */
const NARROW_COST = 3;
const REPEATED_COST = 5;
/** A node is doubtful once this share of its rows have had doubts. */
const DOUBTFUL_SHARE = 1 / 16;

/** The first row that has each of a column's values, and which of those each row repeats. */
interface Distinct<Own extends Leaf> {
  scope: Scope<Own>;
  ids: Int32Array;
}

/** Where a scope's rows lie in a wider one. */
interface Narrowing<Own extends Leaf> {
  wider: Scope<Own>;
  rows: Int32Array;
  /** Whether the wider one goes on, and so should keep what others may need too. */
  isBranch: boolean;
}

/** All the rows of a source, or some of them. It lives in scratch memory. */
export class Scope<Own extends Leaf = Leaf> {
  readonly length: number;
  /** Its rows in the source, unless it has them all. */
  readonly rows?: Int32Array;
  private readonly outcomes = new Map<Node, Outcome>();
  /** By leaf, once that has been tried. */
  private readonly distinct = new Map<Node, Distinct<Own> | undefined>();

  constructor(
    private readonly source: Source<Own>,
    private readonly narrowing?: Narrowing<Own>,
  ) {
    const outer = narrowing?.wider.rows;
    this.rows = outer ? gatherIntegers(outer, narrowing.rows) : narrowing?.rows;
    this.length = (this.rows ?? source).length;
  }

  /** These rows, which rise. */
  narrowed(rows: Int32Array): Scope<Own> {
    return new Scope(this.source, { wider: this, rows, isBranch: false });
  }

  value<T extends Vector = Vector>(node: Node): T {
    return this.outcome<T>(node).value;
  }

  outcome<T extends Vector = Vector>(node: Node): Outcome<T> {
    if (!this.outcomes.has(node)) this.outcomes.set(node, this.borrowed(node) ?? this.workOut(node));
    return this.outcomes.get(node) as Outcome<T>;
  }

  /** With the doubts of the rows in which `reached` is true. Where it is false, the value may be missing. */
  guarded(node: Node, reached: () => Truths): Outcome {
    const early = this.costOf(node) >= NARROW_COST ? reached() : undefined;
    const isNarrow = early && this.length - early.count(FALSE) <= NARROW_SHARE * this.length;
    const { value, doubts } = isNarrow ? this.apart(node, early) : this.outcome(node);
    if (doubts.length === 0) return { value, doubts };
    const { values } = early ?? reached();
    return { value, doubts: doubts.filter(({ row }) => values[row] === TRUE) };
  }

  private apart(node: Node, reached: Truths): Outcome {
    const rows = trueRows(reached.unlessFalse(), range(0, this.length));
    const { value, doubts } = new Scope(this.source, { wider: this, rows, isBranch: true }).outcome(node);
    return {
      value: spreadRows(value, rows, this.length),
      doubts: doubts.map((doubt) => ({ ...doubt, row: rows[doubt.row] })),
    };
  }

  /** What would be saved on a row that is left out, as far as that decides anything. */
  private costOf(node: Node): number {
    if (node.isConstant || isShared(node) || this.knows(node)) return 0;
    let cost = node.history.isDoubtful ? NARROW_COST : node.cost;
    for (let index = 0; index < node.args.length && cost < NARROW_COST; index++) cost += this.costOf(node.args[index]);
    return cost;
  }

  private knows(node: Node): boolean {
    return this.outcomes.has(node) || (this.narrowing?.wider.knows(node) ?? false);
  }

  private borrowed(node: Node): Outcome | undefined {
    if (!this.narrowing || node.isConstant) return undefined;
    const { wider, rows, isBranch } = this.narrowing;
    return wider.knows(node) || (isBranch && isShared(node)) ? taken(wider.outcome(node), rows) : undefined;
  }

  private workOut(node: Node): Outcome {
    const outcome = node.run ? (this.inherited(node) ?? this.perValue(node) ?? this.called(node)) : this.read(node);
    node.history.isDoubtful ||= outcome.doubts.length > DOUBTFUL_SHARE * this.length;
    return outcome;
  }

  private read(node: Node): Outcome {
    const { source, rows, narrowing } = this;
    const doubts: Doubt[] = [];
    const value = rows ? source.readSome?.(node.expr as Own, rows, doubts) : source.read(node.expr as Own, doubts);
    return value ? { value, doubts } : taken(narrowing!.wider.outcome(node), narrowing!.rows);
  }

  private inherited({ expr, isConstant, leaves }: Node): Outcome | undefined {
    if (isConstant || !this.source.inherit) return undefined;
    const doubts: Doubt[] = [];
    const value = this.source.inherit(expr as CallExpr, leaves() as Own[], doubts);
    return value && (this.rows ? taken({ value, doubts }, this.rows) : { value, doubts });
  }

  /** A costly function of one column that has few values is worked out once for each. */
  private perValue(node: Node): Outcome | undefined {
    if (!node.sole || node.sole.cost < REPEATED_COST) return undefined;
    const { leaf } = node.sole;
    if (!this.distinct.has(leaf)) this.distinct.set(leaf, this.distinctRows(leaf));
    const distinct = this.distinct.get(leaf);
    const outcome = distinct?.scope.outcome(node);
    return outcome?.doubts.length === 0 ? { value: takeRows(outcome.value, distinct!.ids), doubts: [] } : undefined;
  }

  private distinctRows(leaf: Node): Distinct<Own> | undefined {
    const { value, doubts } = this.outcome(leaf);
    const repeats = doubts.length === 0 ? leaf.history.repeats.among(value) : undefined;
    if (!repeats) return undefined;
    const scope = this.narrowed(repeats.firstRows);
    scope.distinct.set(leaf, undefined);
    return { scope, ids: repeats.ids };
  }

  private called({ expr, args, run, reached }: Node): Outcome {
    const values: Vector[] = [];
    const doubts: Doubt[] = [];
    const masks: (Truths | undefined)[] = [];
    const maskOf = (index: number): Truths =>
      (masks[index] ??= reached!.rows(index, values, () => maskOf(index - 1), this.length));
    args.forEach((arg, index) => {
      const outcome = reached && index >= reached.from ? this.guarded(arg, () => maskOf(index)) : this.outcome(arg);
      values.push(outcome.value);
      for (const doubt of outcome.doubts) doubts.push(doubt);
    });
    const value = run!(values, doubts, this.length);
    return { value, doubts: expr.type === 'condition' ? doubts.map(inCondition) : doubts };
  }
}

/** Such a node is best worked out once for all who need it. */
function isShared(node: Node): boolean {
  return node.users.size > 1 && !node.history.isDoubtful;
}

function taken({ value, doubts }: Outcome, rows: Int32Array): Outcome {
  return { value: takeRows(value, rows), doubts: doubtsAmong(rows, doubts) };
}
