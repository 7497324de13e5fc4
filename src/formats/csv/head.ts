import { dataError } from '../../base/errors.js';
import { counted } from '../../base/wording.js';
import type { ColumnExpr } from '../../columns/input-expr.js';
import type { Column } from '../../columns/schema.js';
import { Texts } from '../../columns/texts.js';
import { withScratch } from '../../kernel/scratch.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Context, QueryUse } from '../contract.js';
import { mentionsIn, type Mentions } from '../tabular/mentions.js';
import type { ColumnUse } from '../tabular/totals/refusals.js';
import { vouchForTable } from '../tabular/vouch.js';
import { cellsAt, TextHead } from '../text/head.js';
import { firstLineOf, type Opening } from '../text/opening.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import { settleCsv, type CsvLayout, type Trial } from './layout.js';
import { CsvScanner } from './scanner.js';
import { planTotals } from './totals.js';

const DELIMITER_NAMES: Partial<Record<string, string>> = { ',': 'comma', ';': 'semicolon', '\t': 'tab', '|': 'pipe' };

export class CsvHead extends TextHead<CsvLayout> {
  readonly isEmpty = this.layout.names.length === 0;
  readonly isOpen = this.isEmpty;
  protected override readonly delimiter = this.layout.delimiter;

  private constructor(
    input: OpenInput,
    context: Context,
    private readonly trial: Trial & { layout: CsvLayout },
    private readonly mentions: Mentions,
  ) {
    super(input, context, trial.layout);
  }

  static open(input: OpenInput, context: Context, opening: Opening): CsvHead {
    const { options, query, first } = context;
    const mentions = mentionsIn(query, options.columns);
    const settle = (isFamiliar: boolean): CsvHead['trial'] => settleCsv({ ...opening, isFamiliar }, options, mentions);
    const brief = first && first.name !== input.name && first.line === firstLineOf(input) ? settle(true) : undefined;
    // A line that the inputs share says little unless it is the header.
    const isEnough = brief?.table.header?.line === 1 && brief.choice.rival === undefined;
    return new CsvHead(input, context, isEnough ? brief : settle(false), mentions);
  }

  names(): readonly string[] {
    return this.layout.names;
  }

  has(): boolean {
    return false;
  }

  vouch(readings: readonly ColumnExpr[], use?: QueryUse): void {
    const { layout, trial, mentions, block } = this;
    const { options, notify } = this.context;
    const { name } = this.input;
    const columns = use && this.columnUse(readings, use);
    const stake = !use ? 'names' : readings.length > 0 ? 'columns' : 'count';

    const delimiterFact = this.vouchForDelimiter(stake === 'columns');
    const earlierNames = use?.first?.name === name ? undefined : use?.first?.names;
    const headerUse = { mentions, stake, skipsWordsIn: columns?.skipping, earlierNames } as const;
    const tableFacts = vouchForTable(name, trial.table, options, headerUse, trial.hasRowNames);
    const { plan, facts } = withScratch(() => planTotals({ ...this.scanAll(), name, block, layout }, options, columns));
    const { titles } = trial.table;
    if (titles) notify(`${name}: passed over ${counted(titles.count, 'title row')} above the header; --skip sets that`);

    layout.totals = plan;
    layout.facts = [delimiterFact, counted(layout.names.length, 'column'), ...tableFacts, ...facts];
  }

  sample<T>(column: Column, answer: (cells: Texts) => T): T {
    return answer(this.isEmpty ? Texts.of([], new Uint8Array(0)) : cellsAt(this.scanAll(), this.indexOf(column)));
  }

  protected scannerOf(): Scanner {
    // The head's own scan keeps its totals.
    return new CsvScanner({ ...this.layout, totals: undefined }, HEAD_ROOM);
  }

  private vouchForDelimiter(matters: boolean): string {
    const { choice, table } = this.trial;
    const [own, rival] = [choice.verdict, choice.rival].map((mark) => mark && (DELIMITER_NAMES[mark] ?? `"${mark}"`));
    if (rival === undefined || !matters) return `CSV, ${own}-separated (${choice.because})`;
    const { line, text } = table.header ?? table.body[0];
    const hint = `--delimiter ${own} or --delimiter ${rival} says which`;
    throw dataError(
      { reason: `a ${own} and a ${rival} fit equally well as the delimiter`, hint },
      { file: this.input.name, line, row: text },
    );
  }

  private columnUse(readings: readonly ColumnExpr[], { selecting, countsRows, skipsBadRows }: QueryUse): ColumnUse {
    const indexesOf = (exprs: readonly ColumnExpr[]): number[] => [
      ...new Set(exprs.map(({ column }) => this.indexOf(column))),
    ];
    const parsed = skipsBadRows ? readings.filter(({ type }) => type !== 'text') : [];
    return { read: indexesOf(readings), selecting: indexesOf(selecting), skipping: indexesOf(parsed), countsRows };
  }
}
