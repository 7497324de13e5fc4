import type { ColumnExpr } from '../../columns/input-expr.js';
import type { Texts } from '../../columns/texts/texts.js';
import { strictRecords } from '../../columns/json/writing.js';
import { heap } from '../../kernel/instance.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Context, QueryUse } from '../contract.js';
import { OpenHead } from '../text/open-head.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import type { JsonLayout } from './layout.js';
import { pathsPassing, valuePaths } from './names.js';
import { JsonScanner } from './scanner.js';
import { refuseTotalsInHead } from './totals.js';

/** An input up to this long is not worth guessing at, if it is cut at all. */
const SHORT_BYTES = 1024;

export class JsonHead extends OpenHead<JsonLayout> {
  constructor(input: OpenInput, context: Context, layout: JsonLayout) {
    super(input, context, layout);
    // The head of a quiet pipe may be one record, which no other has followed yet.
    this.block.isLive = true;
    if (layout.shape !== 'lines' && input.head.length > SHORT_BYTES) this.layout = this.withLeadIn(layout);
  }

  vouch(_readings: readonly ColumnExpr[], use?: QueryUse): void {
    if (!use) return;
    this.layout = { ...this.layout, refusesArrays: true };
    if (this.context.options.totalRows === 'keep') return;
    const { input } = this;
    const selecting = use.selecting.map(({ column }) => column.name);
    refuseTotalsInHead(input, selecting);
    if (input.size !== input.head.length) this.layout = { ...this.layout, selecting };
  }

  protected namesIn(records: Texts): string[] {
    return valuePaths(strictRecords(records).strings());
  }

  protected namesPassing(records: Texts, test: (strings: Texts) => boolean): string[] {
    return pathsPassing(records, test);
  }

  protected scannerOf(names: readonly string[]): Scanner {
    return new JsonScanner({ ...this.layout, refusesArrays: false }, names, HEAD_ROOM);
  }

  /** What stands between the first two records, up to the second's first name, is likely to start the others too. */
  private withLeadIn(layout: JsonLayout): JsonLayout {
    return this.scanOnly([], ({ scan: { rows } }) => {
      if (rows.length < 4) return layout;
      const [first, firstLength, second, secondLength] = rows;
      const gap = heap().toString('latin1', first + firstLength - 1, second);
      const opening = /^[^:]{0,60}/.exec(heap().toString('latin1', second, second + Math.min(secondLength, 60)))![0];
      return gap.length > 1000 ? layout : { ...layout, leadIn: { text: gap + opening, offset: gap.length } };
    });
  }
}
