import { dataError, type Fault } from '../../base/errors.js';
import { worded, type Vector } from '../../columns/vector.js';
import { Evaluator, type Reach } from '../../query/evaluator.js';
import type { Expr, SlotExpr } from '../../query/expr.js';
import type { Rows } from './rows.js';

/** Evaluates expressions over a result's rows. The index of each leaf is that of a column. */
export class Expressions {
  private readonly evaluator: Evaluator<SlotExpr>;

  constructor(ignoresCase: boolean) {
    this.evaluator = new Evaluator(ignoresCase);
  }

  begin({ columns, positions }: Rows): this {
    this.evaluator.begin({ length: positions.length, read: ({ index }) => columns[index] });
    return this;
  }

  /** A cell that cannot be read is refused, if its row is reached and it has no excuse. */
  value<T extends Vector = Vector>(expr: Expr, isReached: Reach = () => true): T {
    const node = this.evaluator.compile(expr);
    const value = this.evaluator.value<T>(node);
    if (!this.evaluator.hasDoubts) return value;
    this.evaluator.visitDoubts(node, isReached, (doubt) => {
      if ('fault' in doubt) refuse(worded(doubt.fault));
    });
    return value;
  }
}

function refuse({ reason, hint }: Fault): never {
  throw dataError({ reason: `in the result, ${reason}`, hint: hint?.startsWith('--d') ? hint : undefined });
}
