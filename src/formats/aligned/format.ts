import { dataError, usageError } from '../../base/errors.js';
import type { ColumnExpr } from '../../columns/input-expr.js';
import type { Format, QueryUse } from '../contract.js';
import { mentionsIn } from '../tabular/mentions.js';
import { openingOf } from '../text/opening.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import { readAsTable } from '../text/tables/format.js';
import { TableHead } from '../text/tables/head.js';
import { cellsOf } from './columns.js';
import { ALIGNED_HINT, hasHeaderOfWords, isPaddedWithBlanks } from './detect.js';
import { settleAligned, type AlignedLayout, type FoundAligned } from './layout.js';
import { AlignedScanner } from './scanner.js';
import { OTHER_WIDTHS } from './sections.js';

export const aligned: Format<AlignedLayout> = {
  title: 'aligned text',
  extensions: [],
  ...readAsTable<AlignedLayout>({ scannerOf: (layout, room) => new AlignedScanner(layout, room), cellsOf }),

  detect(input, { options, query }) {
    const opening = openingOf(input, options);
    if (options.delimiter !== undefined) return options.delimiter === ' ' && isPaddedWithBlanks(opening, options);
    return options.header !== false && hasHeaderOfWords(opening, options, mentionsIn(query));
  },

  open(input, context) {
    const { options, query } = context;
    if (options.delimiter === ' ' && options.from === undefined) {
      throw usageError(`${input.name} is aligned with runs of blanks, which would read as empty fields`, ALIGNED_HINT);
    }
    const mentions = mentionsIn(query, options.columns);
    return new AlignedHead(input, context, settleAligned(openingOf(input, options), context, mentions), mentions);
  },
};

class AlignedHead extends TableHead<AlignedLayout, FoundAligned> {
  override vouch(readings: readonly ColumnExpr[], use?: QueryUse): void {
    const { misfit } = this.found;
    if (misfit && readings.some(({ column }) => this.indexOf(column) >= misfit.column))
      throw dataError(OTHER_WIDTHS, misfit.place);
    super.vouch(readings, use);
  }

  protected scannerOf(): Scanner {
    return new AlignedScanner({ ...this.layout, totals: undefined }, HEAD_ROOM);
  }

  protected vouchForFields(): string {
    return `aligned text, cut ${this.layout.cuts ? "at the header's columns" : 'at blanks'}`;
  }
}
