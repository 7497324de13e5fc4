import { KeySet } from '../../columns/keys/key-set.js';
import { gatherDoubles } from '../../columns/rows/selection.js';
import { Texts } from '../../columns/texts/texts.js';
import type { Rows } from './rows.js';

/** Numbers the distinct values of some key columns, and knows where each first came. */
export class Grouping {
  readonly keys: KeySet;

  constructor(
    private readonly columns: readonly number[],
    ignoresCase: boolean,
  ) {
    this.keys = new KeySet(Math.max(columns.length, 1), ignoresCase);
  }

  /** Each row's id. A value that is new gets the next one. */
  idsOf({ columns, positions }: Rows): Int32Array {
    const fields = this.columns.map((index) => columns[index] as Texts);
    return this.keys.merge(fields.length > 0 ? fields : [Texts.filled(positions.length, '')], positions, 0).ids;
  }

  firstPositions(ids: Int32Array): Float64Array {
    return gatherDoubles(this.keys.positions, ids);
  }

  free(): void {
    this.keys.free();
  }
}
