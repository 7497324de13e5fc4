import { gatherDoubles } from '../../columns/rows/selection.js';
import { splitCells } from '../../columns/texts/joined-cells.js';
import { spread } from '../../columns/rows/stretches.js';
import type { Vector } from '../../columns/vector.js';
import { TOTAL_POSITION, type Rows } from '../../operators/result/rows.js';
import { labels } from '../../operators/result/totals.js';
import type { GroupTable } from '../tables/group-table.js';

/**
 * Finishes some keys of a merged table. The columns are the keys and then these `answers`; with `top` they are the
 * kept cells, and a key has a row for each leader. In a table of totals, only the `kept` keys are not labels.
 */
export function groupRows(
  table: GroupTable,
  ids: Int32Array,
  answers: readonly number[],
  kept?: readonly number[],
): Rows {
  const { layout, states, keys } = table;
  if (layout.leaders) {
    const { counts, cells } = layout.leaders({ ids, states });
    return {
      columns: splitCells(cells, layout.plan.top!.cells.length),
      positions: gatherDoubles(keys.positions, spread(ids, counts)),
    };
  }

  const fields = keys.fields(ids).map((field, key) => (!kept || kept.includes(key) ? field : labels(ids.length)));
  const values = answers.map((index): Vector => table.guarding(() => layout.answers[index]({ ids, states })));
  const positions = kept ? new Float64Array(ids.length).fill(TOTAL_POSITION) : gatherDoubles(keys.positions, ids);
  return { columns: [...fields, ...values], positions };
}
