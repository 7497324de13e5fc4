// A row for each value column of each row.
import { stacked, takeRows } from '../../columns/rows/stacking.js';
import type { Doubt, Vector } from '../../columns/vector.js';
import { scratch } from '../../kernel/scratch.js';
import { Texts } from '../../columns/texts/texts.js';
import type { RowLeaf } from '../../query/expr.js';
import type { RowBatch, RowContext, RowOperator } from './contract.js';
import { ExpandedBatch } from './expanded-batch.js';

/** For each new row: its parent, its column, and its place when the columns are put end to end. */
interface Layout {
  parents: Int32Array;
  columns: Int32Array;
  places: Int32Array;
}

export class Unpivot implements RowOperator {
  constructor(private readonly width: number) {}

  apply(batch: RowBatch, context: RowContext): RowBatch {
    return new Cells(batch, layoutOf(batch.length, this.width), context);
  }

  free(): void {}
}

function layoutOf(height: number, width: number): Layout {
  const [parents, columns, places] = [0, 1, 2].map(() => scratch.integers(height * width));
  for (let parent = 0, row = 0; parent < height; parent++) {
    for (let column = 0; column < width; column++, row++) {
      parents[row] = parent;
      columns[row] = column;
      places[row] = column * height + parent;
    }
  }
  return { parents, columns, places };
}

type Unpivoted = Extract<RowLeaf, { op: 'unpivoted' }>;

class Cells extends ExpandedBatch<Unpivoted> {
  constructor(
    inner: RowBatch,
    private readonly layout: Layout,
    context: RowContext,
  ) {
    super(inner, layout.parents, context);
  }

  protected owns(leaf: RowLeaf): leaf is Unpivoted {
    return leaf.op === 'unpivoted';
  }

  protected readOwn({ choices }: Unpivoted, doubts: Doubt[]): Vector {
    const names = choices.flatMap((choice) => (choice.op === 'constant' && choice.type === 'text' ? choice.text : []));
    if (names.length === choices.length) return Texts.ofCodes(this.layout.columns, names);
    const vectors = choices.map((choice, column) => {
      const own: Doubt[] = [];
      const vector = this.context.evaluate(choice, own);
      for (const doubt of own) doubts.push({ ...doubt, row: doubt.row * choices.length + column });
      return vector;
    });
    return takeRows(stacked(vectors), this.layout.places);
  }
}
