import { KaggError, usageError } from '../base/errors.js';
import { quoted } from '../base/wording.js';
import type { ColumnExpr } from '../columns/input-expr.js';
import { valuesAt } from '../columns/json/path-values.js';
import { columnAt, columnKey, findName, indexesOf, unknownName, type Column, type Kind } from '../columns/schema.js';
import { CellType, type Texts } from '../columns/texts/texts.js';
import { withScratch } from '../kernel/scratch.js';
import { Markers } from '../scalars/markers.js';
import type { DateOrder } from '../scalars/date-text.js';
import type { MarkRule } from '../scalars/number-text.js';
import type { ReadingRules, RuledType } from '../scalars/reading-rules.js';
import type { OpenInput } from '../storage/sources/open.js';
import type { ColumnBinding, Context, Head, Input, Layout } from './contract.js';
import { dateOrderShown, hasDottedDates } from './date-order.js';
import { decideMark, showsOnlyPoints, marksOf, NO_MARKS, type ColumnMarks } from './decimal-mark.js';
import {
  areDottedCodes,
  hasLabels,
  hasOnlyMarkers,
  hasLists,
  hasPlainDates,
  kindOf,
  markShown,
  roughKindOf,
  spellsArrays,
} from './evidence.js';
import type { Decision } from './rule.js';
import type { Body } from './splits.js';
import { holdsTruths } from './truth-evidence.js';

/** A head that learns about a column from a sample of its cells, and looks at them only when asked. */
export abstract class SampledHead<Own extends Layout> implements Head<Own> {
  abstract readonly layout: Own;
  abstract readonly body: Body;
  abstract readonly isEmpty: boolean;
  abstract readonly isOpen: boolean;
  /** What parts the cells, where that bears on their decimal mark. */
  protected readonly delimiter?: string;
  private readonly markers: Markers;
  private readonly answers = new Map<string, unknown>();

  constructor(
    readonly input: OpenInput,
    readonly context: Context,
  ) {
    this.markers = new Markers(context.options.na);
  }

  abstract names(): readonly string[];
  abstract has(name: string): boolean;
  abstract free(): void;

  abstract sample<T>(column: Column, answer: (cells: Texts) => T): T;

  kind(column: Column): Kind {
    return this.ask('kind', column, (cells) => kindOf(cells, this.markers));
  }

  isTruth(column: Column): boolean {
    return this.ask('truth', column, (cells) => holdsTruths(cells, this.markers));
  }

  holdsJson(column: Column): boolean {
    if (this.context.booleanColumns?.includes(this.names().indexOf(column.name))) return true;
    return this.ask(
      'json',
      column,
      (cells) => cells.types?.includes(CellType.Json) || spellsArrays(cells, this.markers),
    );
  }

  rules(column: Column, type: RuledType): ReadingRules {
    const markers = this.context.options.na;
    if (type === 'text') return { markers };
    if (type === 'number') {
      const mark = this.markOf(column).verdict;
      if (!this.isBinary?.(column) && this.ask('markers', column, (cells) => hasOnlyMarkers(cells, this.markers)))
        return { markers, mark, hasOnlyMarkers: true };
      return mark === 'comma' && this.mayBeCodes(column) ? { markers, mark, mayBeCodes: true } : { markers, mark };
    }
    const order = this.orderOf(column);
    const isLabelled =
      !this.isBinary?.(column) && this.ask('labels', column, (cells) => hasLabels(cells, this.markers));
    return isLabelled ? { markers, order, hasLabels: true } : { markers, order };
  }

  hasCell(column: Column, text: string): boolean {
    return this.ask(`cell ${text}`, column, (cells) => {
      const size = Buffer.byteLength(text);
      return cells.spans().some((length, at) => at % 2 === 1 && length === size && cells.at(at >> 1) === text);
    });
  }

  bind(readings: readonly ColumnExpr[]): Input<Own> {
    const { options } = this.context;
    const columns = new Map<string, ColumnBinding>();
    const typed = new Set(readings.filter(({ type }) => type !== 'text').map(({ column }) => columnKey(column)));
    for (const { column, type, markers } of readings) {
      const key = columnKey(column);
      const index = this.isOpen ? columns.size : this.indexOf(column);
      const binding: ColumnBinding = columns.get(key) ?? { key, name: column.name, index, mark: 'point' };
      if (type === 'number') ({ verdict: binding.mark, because: binding.markReason } = this.markOf(column));
      // By the mark, `99.000` is the marker 99 or is not.
      else if (markers === 'all' && options.na?.some(Number)) binding.mark = this.markOf(column).verdict;
      if (type === 'number' && this.delimiter === ',') binding.isAmongCommas = true;
      if (binding.mark === 'unsettled') binding.keepsPoint = this.keepsPoint(column);
      if (binding.mark === 'comma' && !options.decimal) binding.borrowsComma = this.roughKind(column) === 'empty';
      if (markers === 'all' && !options.na && !typed.has(key))
        binding.doubtsMarkers = this.roughKind(column) === 'empty';
      if (type === 'date') binding.order = this.orderOf(column);
      if (type !== 'text') binding.isOfOtherKind ||= ![type, 'empty'].includes(this.roughKind(column));
      binding.isBinary = this.isBinary?.(column);
      columns.set(key, binding);
    }
    return { name: this.input.name, layout: this.layout, columns: [...columns.values()], markers: options.na };
  }

  /** The columns whose cells may show how another's numbers or dates are written: by default all, and at least those that pass. */
  protected witnesses?(shows: (cells: Texts) => boolean): Column[];

  /** Whether a column is stored as numbers or dates, and not written out. */
  protected isBinary?(column: Column): boolean;

  /** Whether any of a column's cells is written out, so that other columns may be evidence for it. */
  protected hasStrings(column: Column): boolean {
    return !this.isOpen || this.ask('strings', column, (cells) => cells.types?.includes(CellType.Text) ?? true);
  }

  protected roughKind(column: Column): Kind {
    return this.ask('rough kind', column, (cells) => roughKindOf(cells, this.markers));
  }

  protected indexOf({ name, twin }: Column): number {
    const names = this.names();
    const exact = indexesOf(names, name);
    const index = twin !== undefined ? exact.at(twin) : exact.length === 1 ? exact[0] : findName(names, name);
    if (index !== undefined) return index;
    if (exact.length > 0)
      throw usageError(`${this.input.name} has fewer columns named ${quoted(name)} than the first input`);
    const { problem } = unknownName('column', name, names);
    throw new KaggError({ ...problem, reason: `${this.input.name}: ${problem.reason}` });
  }

  protected once<T>(question: string, answer: () => T): T {
    if (!this.answers.has(question)) this.answers.set(question, withScratch(answer));
    return this.answers.get(question) as T;
  }

  private ask<T>(question: string, column: Column, answer: (cells: Texts) => T): T {
    return this.once(`${question} ${columnKey(column)}`, () =>
      this.sample(column, (cells) => answer(valuesAt(cells, column.path))),
    );
  }

  private marksIn(column: Column): ColumnMarks {
    if (this.isBinary?.(column)) return NO_MARKS;
    return this.ask('marks', column, (cells) => marksOf(cells, (cell) => this.markers.has(cell), this.delimiter));
  }

  private keepsPoint(column: Column): boolean {
    return this.delimiter === ',' && this.marksIn(column).groups === 'in all';
  }

  private markOf(column: Column): Decision<MarkRule> {
    if (this.isBinary?.(column)) return { verdict: 'point', because: 'it is stored as numbers' };
    const { delimiter, context } = this;
    if (context.doubtfulColumns?.includes(this.names().indexOf(column.name)))
      return {
        verdict: 'doubtful',
        because: 'its texts may have a decimal comma, of which stored numbers say nothing',
      };
    const marks = (of: Column): ColumnMarks => this.marksIn(of);
    const hasOwnWay = context.prefersEvidence && (marks(column).shown !== undefined || this.keepsPoint(column));
    const flag = hasOwnWay ? undefined : context.options.decimal;
    if (flag) return { verdict: flag, because: 'a flag says so' };
    return decideMark({
      own: marks(column),
      others: () => (this.hasStrings(column) ? this.allMarks() : []),
      delimiter,
    });
  }

  /** Of many columns that show the same, one will do. */
  private allMarks(): ColumnMarks[] {
    const marks = (of: Column): ColumnMarks => this.marksIn(of);
    return this.once('marks of all', () => {
      const showing = this.columnsOf('number', (other) => marks(other).shown !== undefined).map(marks);
      return [...new Map(showing.map((each) => [JSON.stringify(each), each])).values()];
    });
  }

  /** For a column that reads with a decimal comma. Among decimal points, `"12,15"` may be pages and `555.123.456` a phone. */
  private mayBeCodes(column: Column): boolean {
    if (this.ask('lists', column, hasLists)) return true;
    if (this.context.options.decimal) return false;
    const { shown, standing } = this.marksIn(column);
    const isOdd = shown === 'comma' && (standing === 'unclear' || this.ask('dotted codes', column, areDottedCodes));
    return isOdd && showsOnlyPoints(this.allMarks());
  }

  protected orderOf(column: Column): DateOrder | undefined {
    const { options, prefersEvidence } = this.context;
    return prefersEvidence ? (this.orderShown(column) ?? options.dates) : (options.dates ?? this.orderShown(column));
  }

  /** What a column's own cells show, or else what all the other columns of dates agree on. */
  private orderShown(column: Column): DateOrder | undefined {
    const order = (of: Column): DateOrder | undefined => this.ask('order', of, dateOrderShown);
    if (order(column) !== undefined || !this.hasStrings(column) || this.needsNoOrder(column)) return order(column);
    const agreed = this.once(
      'orders of all',
      () => new Set(this.columnsOf('date', (other) => order(other) !== undefined).map(order)),
    );
    const lent = agreed.size === 1 ? [...agreed][0] : undefined;
    return lent === 'mdy' && this.ask('dotted', column, hasDottedDates) ? undefined : lent;
  }

  /** Whether the sample is all there is, and each of its dates reads only one way. */
  private needsNoOrder(column: Column): boolean {
    const { size, head, binary } = this.input;
    return size === head.length && !binary && this.ask('plain dates', column, hasPlainDates);
  }

  /** The columns of a kind that show how that kind is written. */
  private columnsOf(kind: Kind, isShowing: (column: Column) => boolean): Column[] {
    const shows = (cells: Texts): boolean => (kind === 'date' ? dateOrderShown : markShown)(cells) !== undefined;
    const all = (): Column[] => this.names().map((_, index, names) => columnAt(names, index));
    return this.once(`showing ${kind}`, () =>
      (this.witnesses?.(shows) ?? all()).filter((column) => isShowing(column) && this.kind(column) === kind),
    );
  }
}
