import type { Doubt, Vector } from '../../columns/vector.js';
import type { Evaluator, Node } from '../../query/evaluator.js';
import type { Expr } from '../../query/expr.js';
import { Scope } from '../../query/scope.js';
import type { RowBatch, RowContext } from './contract.js';

/** Evaluates expressions as they are asked for, and compiles each once. */
export class Expressions {
  private readonly nodes = new Map<Expr, Node>();

  constructor(private readonly evaluator: Evaluator) {}

  over(batch: RowBatch): RowContext['evaluate'] {
    const { evaluator, nodes } = this;
    const scope = new Scope(batch);
    return <T extends Vector>(expr: Expr, doubts: Doubt[]): T => {
      if (!nodes.has(expr)) nodes.set(expr, evaluator.compile(expr));
      const outcome = scope.outcome<T>(nodes.get(expr)!);
      for (const doubt of outcome.doubts) doubts.push(doubt);
      return outcome.value;
    };
  }
}
