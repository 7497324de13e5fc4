import { columnOf, type Grid, type Row } from '../columns/grid.js';
import { withScratch } from '../kernel/scratch.js';
import { asTexts } from '../columns/vector.js';
import type { SlotExpr } from '../query/expr.js';
import { OutputBinder } from '../query/output-binder.js';
import type { Shaping } from '../query/query.js';
import { nameAst } from '../query/row-binder.js';
import { fixed } from '../query/term.js';
import { Evaluator } from '../query/evaluator.js';
import { inOrder } from './order.js';
import { Selector, type ResultSource } from './selector.js';
import { isNumeric } from './sort-keys.js';

/** Applies `--having` and `--sort` to a grid, by the names of its own columns. */
export function refineGrid({ headings, rows }: Grid, shaping: Shaping, ignoresCase: boolean): Row[] {
  const binder = new OutputBinder();
  headings.forEach(({ name, role }, index) => {
    const kind = role === 'number' || role === 'count' ? 'number' : 'text';
    binder.define(name, {
      ...fixed(nameAst(name), { op: 'cell', type: 'text', index }),
      type: 'cell',
      kind: () => kind,
    });
  });
  const { having, sort } = binder.refinement(shaping);

  return withScratch(() => {
    const positions = Float64Array.from(rows, (_, row) => row);
    const source: ResultSource = { length: rows.length, positions, read: ({ index }) => columnOf(rows, index) };
    const evaluator = new Evaluator<SlotExpr>(ignoresCase);
    evaluator.begin(source);
    for (const key of sort) key.isNumeric = isNumeric(asTexts(evaluator.value(evaluator.compile(key.expr))));
    const selected = new Selector({ outputs: [], having, sort, ignoresCase }).select(source);
    return Array.from(inOrder(selected.ranks), (index) => rows[selected.rows[index]]);
  });
}
