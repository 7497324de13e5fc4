// Says where in a row each thing is that a plan's result expressions read.
import { leavesOf, type Expr } from '../../../query/expr.js';
import type { Plan } from '../../../query/plan.js';
import type { Refinement, SortKey } from '../../../query/result/plan.js';

/** A row has the keys, then the answers that are read, and then what is derived. With `top` it has the kept cells. */
export class Slots {
  /** The calls whose answers are read. */
  readonly answers: number[];
  private readonly places: Map<number, number>;

  constructor(private readonly plan: Plan) {
    const { outputs, having, sort, derived } = plan;
    const exprs = [...outputs, ...sort, ...derived].map(({ expr }) => expr);
    const all = [...exprs, having, ...sort.map(({ written }) => written)].flatMap((expr) =>
      expr ? leavesOf(expr) : [],
    );
    this.answers = [...new Set(all.flatMap((leaf) => (leaf.op === 'answer' ? [leaf.index] : [])))];
    this.places = new Map(this.answers.map((call, place) => [call, plan.keys.length + place]));
  }

  /** The same expression, with columns for leaves. */
  expr(expr: Expr): Expr {
    switch (expr.op) {
      case 'call':
        return { ...expr, args: expr.args.map((arg) => this.expr(arg)) };
      case 'key':
        return { ...expr, op: 'cell' };
      case 'answer':
        return { ...expr, op: 'cell', index: this.places.get(expr.index)! };
      case 'derived':
        return { ...expr, op: 'cell', index: this.plan.keys.length + this.answers.length + expr.index };
      default:
        return expr;
    }
  }

  sortKey(key: SortKey): SortKey {
    return { ...key, expr: this.expr(key.expr), written: key.written && this.expr(key.written) };
  }

  refinement({ having, sort }: Refinement): Refinement {
    return { having: having && this.expr(having), sort: sort.map((key) => this.sortKey(key)) };
  }
}
