import { dataError, type Fault } from '../../base/errors.js';
import { worded, type Vector } from '../../columns/vector.js';
import { Evaluator } from '../../query/evaluator.js';
import type { Expr, SlotExpr } from '../../query/expr.js';
import { Scope } from '../../query/scope.js';
import type { Context } from './contract.js';
import type { Rows } from './rows.js';

/** Evaluates expressions over a result's rows. The index of each leaf is that of a column. */
export class Expressions {
  private readonly evaluator: Evaluator;
  private scope!: Scope<SlotExpr>;

  constructor(
    ignoresCase: boolean,
    private readonly noteUnit?: Context['noteUnit'],
  ) {
    this.evaluator = new Evaluator(ignoresCase);
  }

  begin({ columns, positions }: Rows): this {
    this.scope = new Scope<SlotExpr>({ length: positions.length, read: ({ index }) => columns[index] });
    return this;
  }

  /** A cell that cannot be read is refused, if its row is reached and it has no excuse. */
  value<T extends Vector = Vector>(expr: Expr, isReached = (_row: number): boolean => true): T {
    const { value, doubts } = this.scope.outcome<T>(this.evaluator.compile(expr));
    for (const doubt of doubts) {
      // Currencies are let be, and every row may have one.
      const isCurrency = 'unit' in doubt && !doubt.unit.kind;
      if (!isCurrency && !isReached(doubt.row)) continue;
      if ('fault' in doubt) refuse(worded(doubt.fault));
      this.noteUnit?.(doubt.unit);
      doubt.accept();
    }
    return value;
  }
}

function refuse({ reason, hint }: Fault): never {
  throw dataError({ reason: `in the result, ${reason}`, hint: hint?.startsWith('--d') ? hint : undefined });
}
