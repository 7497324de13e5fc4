import { counted } from '../../../base/wording.js';
import type { ColumnExpr } from '../../../columns/input-expr.js';
import type { Column } from '../../../columns/schema.js';
import { Texts } from '../../../columns/texts/texts.js';
import { withScratch } from '../../../kernel/scratch.js';
import type { OpenInput } from '../../../storage/sources/open.js';
import type { Context, QueryUse } from '../../contract.js';
import type { Mentions } from '../../tabular/mentions.js';
import type { Table } from '../../tabular/table.js';
import type { ColumnUse } from '../../tabular/totals/refusals.js';
import { vouchForTable } from '../../tabular/vouch.js';
import { cellsAt, TextHead } from '../head.js';
import { vouchForExtras } from './extras.js';
import type { TableLayout } from './layout.js';
import { planTotals } from './totals.js';

/** What a format has made of an input's first rows. */
export interface FoundTable<Own extends TableLayout> {
  layout: Own;
  table: Table;
  hasRowNames?: boolean;
}

/** The head of a table of text, which holds its first rows and its totals to the rules of formats/tabular. */
export abstract class TableHead<
  Own extends TableLayout,
  Found extends FoundTable<Own> = FoundTable<Own>,
> extends TextHead<Own> {
  readonly isEmpty = this.layout.names.length === 0;
  readonly isOpen = this.isEmpty;

  constructor(
    input: OpenInput,
    context: Context,
    protected readonly found: Found,
    private readonly mentions: Mentions,
  ) {
    super(input, context, found.layout);
  }

  names(): readonly string[] {
    return this.layout.names;
  }

  has(): boolean {
    return false;
  }

  vouch(readings: readonly ColumnExpr[], use?: QueryUse): void {
    const { layout, mentions, block } = this;
    const { table, hasRowNames } = this.found;
    const { options, notify } = this.context;
    const { name } = this.input;
    const columns = use && this.columnUse(readings, use);
    const stake = !use ? 'names' : readings.length > 0 ? 'columns' : 'count';

    const fieldsFact = this.vouchForFields(stake === 'columns');
    const earlierNames = use?.first?.name === name && !use.first.isEchoed ? undefined : use?.first?.names;
    const headerUse = { mentions, stake, skipsWordsIn: columns?.skipping, earlierNames } as const;
    const tableFacts = vouchForTable(name, table, options, headerUse, hasRowNames);
    layout.doubtsRepeats = vouchForExtras(this.input, table, this.scanAll().scan);
    const { plan, facts } = withScratch(() => planTotals({ ...this.scanAll(), name, block, layout }, options, columns));
    const { titles } = table;
    if (titles) notify(`${name}: passed over ${counted(titles.count, 'title row')} above the header; --skip sets that`);

    layout.totals = plan;
    layout.facts = [fieldsFact, counted(layout.names.length, 'column'), ...tableFacts, ...facts];
  }

  sample<T>(column: Column, answer: (cells: Texts) => T): T {
    return answer(this.isEmpty ? Texts.of([], new Uint8Array(0)) : cellsAt(this.scanAll(), this.indexOf(column)));
  }

  /** Says how rows are cut into fields. It may refuse a doubt about that, if it `matters` to the query. */
  protected abstract vouchForFields(matters: boolean): string;

  private columnUse(
    readings: readonly ColumnExpr[],
    { selecting, countsRows, skipsBadRows, first }: QueryUse,
  ): ColumnUse {
    const indexesOf = (exprs: readonly ColumnExpr[]): number[] => [
      ...new Set(exprs.map(({ column }) => this.indexOf(column))),
    ];
    const parsed = skipsBadRows ? readings.filter(({ type }) => type !== 'text') : [];
    return {
      read: indexesOf(readings),
      selecting: indexesOf(selecting),
      skipping: indexesOf(parsed),
      countsRows,
      isOneOfMany: first !== undefined,
    };
  }
}
