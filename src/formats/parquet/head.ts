import { dataError, usageError } from '../../base/errors.js';
import { columnKey, type Column, type Kind } from '../../columns/schema.js';
import { Texts } from '../../columns/texts/texts.js';
import type { DateOrder } from '../../scalars/date-text.js';
import type { ReadingRules, RuledType } from '../../scalars/reading-rules.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Context, Head } from '../contract.js';
import { HeldSamples, type Sample } from '../held-samples.js';
import { SampledHead } from '../sampled-head.js';
import type { Body } from '../splits.js';
import { columnOf } from './columns.js';
import { Fields, withMembers, type Field } from './fields.js';
import { decoding, ParquetFile } from './file.js';
import type { ParquetLayout } from './format.js';
import { leafTypeOf } from './leaf-types.js';
import { batchRows } from './pieces.js';

const SAMPLE_ROWS = 8192;
/** To pass over one of these would be to read other rows or columns than the user means. */
const OPTIONS_OF_TEXT = ['skip', 'footer', 'columns'] as const;

export async function openParquet(input: OpenInput, context: Context): Promise<Head<ParquetLayout>> {
  const { name, content, size } = input;
  if (input.binary !== 'parquet' || !('fd' in content))
    throw dataError({ reason: `${name}: this is not a Parquet file`, hint: '--from names its format' });
  const stray = OPTIONS_OF_TEXT.find((option) => context.options[option]);
  if (stray) throw usageError(`${name} is Parquet, so --${stray} does not apply`);
  return new ParquetHead(input, context, await ParquetFile.open(name, content.fd, size!));
}

/** Its sample is the first rows of the first row group. */
class ParquetHead extends SampledHead<ParquetLayout> {
  readonly layout: ParquetLayout;
  readonly body: Body;
  readonly isEmpty: boolean;
  readonly isOpen: boolean;
  private readonly fields: Fields;
  private readonly valueNames: string[];
  private readonly samples = new HeldSamples();

  constructor(
    input: OpenInput,
    context: Context,
    private readonly file: ParquetFile,
  ) {
    super(input, context);
    this.layout = { format: 'parquet', size: input.size!, rowGroups: file.groups.length };
    this.body = { start: 0, end: file.pieces.length, positions: file.positions };
    this.fields = new Fields(file.schema);
    this.valueNames = this.fields.values.map(({ name }) => name);
    this.isEmpty = this.valueNames.length === 0;
    this.isOpen = this.fields.isOpen || this.isEmpty;
  }

  names(): readonly string[] {
    return this.valueNames;
  }

  has(name: string): boolean {
    const field = this.fields.find(name);
    if (!field || field.name === name) return field !== undefined;
    if (name.startsWith(`${field.name}[]`)) return false;
    return this.once(`has ${name}`, () => this.firstCells({ name }, ({ isSeen }) => isSeen));
  }

  override kind(column: Column): Kind {
    return this.declaredKind(column) ?? super.kind(column);
  }

  override isTruth(column: Column): boolean {
    return this.declaredKind(column) === undefined && super.isTruth(column);
  }

  override holdsJson(column: Column): boolean {
    return this.declaredKind(column) === undefined && super.holdsJson(column);
  }

  /** Binary numbers and dates are written in no way that would need evidence. A constant beside them may. */
  override rules(column: Column, type: RuledType): ReadingRules {
    if (!this.declaredKind(column)) return super.rules(column, type);
    return { markers: this.context.options.na, mark: 'point', order: this.orderOf(column) };
  }

  free(): void {}

  sample<T>(column: Column, answer: (cells: Texts) => T): T {
    return this.firstCells(column, ({ cells }) => answer(cells));
  }

  protected override orderOf(column: Column): DateOrder | undefined {
    return this.declaredKind(column) ? this.context.options.dates : super.orderOf(column);
  }

  protected override roughKind(column: Column): Kind {
    return this.declaredKind(column) ?? super.roughKind(column);
  }

  protected override hasStrings(column: Column): boolean {
    return this.declaredKind(column) === undefined && super.hasStrings(column);
  }

  protected override isBinary(column: Column): boolean {
    return this.declaredKind(column) !== undefined;
  }

  private firstCells<T>(column: Column, answer: (sample: Sample) => T): T {
    const group = this.file.groups.find(({ rows }) => rows > 0);
    if (!group) return answer({ cells: Texts.of([], new Uint8Array(0)), isSeen: false });
    const decode = (use: (sample: Sample) => T): T => {
      const reading = columnOf(this.file, group, column.name, this.partOf(column));
      try {
        const cells = reading.take(0, Math.min(batchRows(group), SAMPLE_ROWS));
        return use({ cells: cells.texts(), isSeen: cells.isSeen });
      } finally {
        reading.free();
      }
    };
    return decoding(this.input.name, () => this.samples.use(columnKey(column), decode, answer));
  }

  private declaredKind(column: Column): Kind | undefined {
    const field = this.fieldOf(column);
    if (field?.holds !== 'leaf') return undefined;
    return decoding(this.input.name, () => leafTypeOf(field.path.at(-1)!.element, this.file.library).kind);
  }

  /** As much of its field as a column's path leads to. */
  private partOf(column: Column): Field | undefined {
    const field = this.fieldOf(column);
    const [each, member] = column.path ?? [];
    const isInElements = typeof each === 'object' && each.separator === undefined && typeof member === 'string';
    return isInElements && field?.name === column.name ? withMembers(field, [member]) : field;
  }

  private fieldOf(column: Column): Field | undefined {
    return this.isOpen ? this.fields.find(column.name) : this.fields.values[this.indexOf(column)];
  }
}
