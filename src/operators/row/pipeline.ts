import type { Column } from '../../columns/schema.js';
import { Evaluator } from '../../query/evaluator.js';
import type { Plan } from '../../query/plan.js';
import type { RowStep } from '../../query/rows/row-steps.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import type { RowBatch, RowContext, RowOperator } from './contract.js';
import { Expressions } from './expressions.js';
import type { TablePiece } from './lookup-table.js';
import { Lookup } from './lookup.js';
import { Unnest } from './unnest.js';
import { Unpivot } from './unpivot.js';

/** A list has fewer elements than its row has bytes, unless a lookup or a function has made it. */
const LIST_STRIDE = 16;

/** How many positions each byte or row of an input needs, so that the rows made from it have one each. */
export function strideOf({ rowSteps = [] }: Plan): number {
  const width = rowSteps.find((step) => step.operator === 'unpivot')?.width ?? 1;
  return Math.max(width, 1) * (rowSteps.some((step) => step.operator === 'unnest') ? LIST_STRIDE : 1);
}

/** One thread's row operators, in the order of a plan's steps. */
export class RowPipeline {
  private readonly operators: RowOperator[];

  constructor(
    private readonly plan: Plan,
    tables: readonly TablePiece[][] = [],
  ) {
    const operatorOf = (step: RowStep): RowOperator => {
      if (step.operator === 'lookup') return new Lookup(step, tables[step.table] ?? [], plan.ignoresCase);
      return step.operator === 'unnest' ? new Unnest(step.list, step.names) : new Unpivot(step.width);
    };
    this.operators = (plan.rowSteps ?? []).map(operatorOf);
  }

  /** What passes the batches of one input through them all. */
  forInput(
    rulesOf: (column: Column) => ReadingRules,
    tally: Omit<RowContext, 'evaluate'>,
  ): (batch: RowBatch) => RowBatch {
    const stages = this.operators.map((operator) => {
      const expressions = new Expressions(new Evaluator(this.plan.ignoresCase, rulesOf));
      return (batch: RowBatch): RowBatch => operator.apply(batch, { ...tally, evaluate: expressions.over(batch) });
    });
    return (batch) => stages.reduce((wrapped, stage) => stage(wrapped), batch);
  }

  free(): void {
    for (const operator of this.operators) operator.free();
  }
}
