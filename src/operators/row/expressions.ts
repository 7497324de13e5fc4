import type { Doubt, Vector } from '../../columns/vector.js';
import type { Evaluator, Node } from '../../query/evaluator.js';
import type { Expr, RowLeaf } from '../../query/expr.js';
import type { RowBatch, RowContext } from './contract.js';

/** Evaluates expressions as they are asked for, and compiles each once. */
export class Expressions {
  private readonly nodes = new Map<Expr, Node>();

  constructor(private readonly evaluator: Evaluator<RowLeaf>) {}

  over(batch: RowBatch): RowContext['evaluate'] {
    const { evaluator, nodes } = this;
    evaluator.begin(batch);
    return <T extends Vector>(expr: Expr, doubts: Doubt[]): T => {
      if (!nodes.has(expr)) nodes.set(expr, evaluator.compile(expr));
      const node = nodes.get(expr)!;
      const value = evaluator.value<T>(node);
      if (evaluator.hasDoubts)
        evaluator.visitDoubts(
          node,
          () => true,
          (doubt) => doubts.push(doubt),
        );
      return value;
    };
  }
}
