import { withScratch } from '../../kernel/scratch.js';
import { Texts } from '../../columns/texts.js';
import { lineFormat } from '../../formats/writers.js';
import type { FormatSpec, LineFormat } from '../../formats/line-format.js';
import { PrintedRows } from '../../operators/pages.js';
import { Selector, type Selection } from '../../operators/selector.js';
import { inRuns } from '../../base/arrays.js';
import { GroupSource, type Wholes } from './group-source.js';
import type { GroupTable } from '../tables/group-table.js';

/** How merged tables become printed rows. It is plain data. */
export interface Finishing {
  selection: Selection;
  format: FormatSpec;
  wholes: Wholes;
}

/** Finishes merged tables on one thread, and counts what the notices need. */
export class Finisher {
  keyCount = 0;
  /** The keys that no row matching `--where` has. */
  unmatchedCount = 0;
  readonly format: LineFormat;
  private readonly selector: Selector;

  constructor(private readonly finishing: Finishing) {
    this.selector = new Selector(finishing.selection);
    this.format = lineFormat(finishing.format);
  }

  /** The caller frees the rows. */
  finish(table: GroupTable): PrintedRows {
    const rows = new PrintedRows();
    this.keyCount += table.size;
    try {
      inRuns(table.size, (ids) => withScratch(() => this.finishRun(table, ids, rows)));
    } catch (error) {
      rows.free();
      throw error;
    }
    return rows;
  }

  private finishRun(table: GroupTable, ids: Int32Array, rows: PrintedRows): void {
    const matches = table.layout.matches?.({ ids, states: table.states });
    this.unmatchedCount += matches?.units.filter((count) => count === 0).length ?? 0;
    const { columns, ranks } = this.selector.select(new GroupSource(table, ids, this.finishing.wholes));
    if (ranks.positions.length > 0 && columns.length > 0) rows.add(Texts.ofSpans(this.format.lines(columns)), ranks);
  }
}
