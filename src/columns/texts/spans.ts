// Whole-column work on texts, done by the kernel. Results are in scratch memory.
import { FIELD_BREAK } from '../../kernel/bindings.generated.js';
import { range } from '../../kernel/ranges.js';
import { WireReader, WireWriter } from '../wire.js';
import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherSpans } from '../rows/selection.js';
import { Texts, type SpanFinder } from './texts.js';

/** Rows that lie one after another in `bytes`. */
export interface Joined {
  spans: Int32Array;
  bytes: Buffer;
}

/** Joined fields, and a column for each. */
interface Whole {
  spans: Int32Array;
  fields: Texts[];
}

/** An address for an empty text. The kernel reads a little on either side of any cell. */
export const NO_TEXT = kernel.allocate(64) + 32;

const NOTHING = new Uint8Array(0);
/** By their first fields. */
const WHOLES = new WeakMap<Texts, Whole>();

export function bytesOf(cells: Texts, row: number): Buffer {
  const spans = cells.spans();
  return bytesAt(spans[2 * row], spans[2 * row + 1]);
}

export function totalLength(spans: Int32Array): number {
  return kernel.totalLength(spans.byteOffset, spans.length / 2);
}

/** Makes room for the columns' texts and `extra` bytes a row, and has `write` fill it. */
function joined(
  columns: readonly Int32Array[],
  extra: number,
  write: (addresses: number, rows: number, text: number, out: number) => void,
  allocate = scratch.address,
): Joined {
  const rows = columns[0].length / 2;
  const size = columns.reduce((sum, column) => sum + totalLength(column), extra * rows);
  const text = allocate(size);
  const spans = scratch.integers(rows * 2);
  if (rows > 0)
    write(scratch.place(Int32Array.from(columns, (column) => column.byteOffset)), rows, text, spans.byteOffset);
  return { spans, bytes: bytesAt(text, size) };
}

/** Joins each row's cells. `glue` has a piece for before each cell and one for after the last. */
export function join(columns: readonly Int32Array[], glue: readonly Uint8Array[]): Joined {
  const glueSpans = scratch.place(Int32Array.from(glue.flatMap((piece) => [scratch.place(piece), piece.length])));
  const extra = glue.reduce((sum, piece) => sum + piece.length, 0);
  return joined(columns, extra, (addresses, ...rest) =>
    kernel.joinSpans(addresses, columns.length, glueSpans, ...rest),
  );
}

/** Joins each row's cells with one byte between them, and another after the last if there is an `ending`. */
export function delimit(columns: readonly Texts[], between: number, ending = -1): Joined {
  const whole = wholeOf(columns);
  const others = columns.slice(whole?.fields.length).map((column) => column.spans());
  const spans = whole ? [whole.spans, ...others] : others;
  const extra = spans.length - (ending < 0 ? 1 : 0);
  const result = joined(spans, extra, (addresses, ...rest) =>
    kernel.delimitSpans(addresses, spans.length, between, ending, ...rest),
  );
  if (whole && between !== FIELD_BREAK) kernel.replaceBreaks(result.bytes.byteOffset, result.bytes.length, between);
  return result;
}

/** What the leading columns were cut from, if they are all of its fields. */
function wholeOf(columns: readonly Texts[]): Whole | undefined {
  const whole = WHOLES.get(columns[0]);
  return whole?.fields.every((field, index) => field === columns[index]) ? whole : undefined;
}

/** Copies a column's texts to one place. */
export function pack(spans: Int32Array, allocate = scratch.address): Joined {
  return joined([spans], 0, (_, ...rest) => kernel.packSpans(spans.byteOffset, ...rest), allocate);
}

/** Joins each row's cells with field breaks, as in a compound key. */
export function joinFields(columns: readonly Texts[]): Int32Array {
  return columns.length === 1 ? columns[0].spans() : delimit(columns, FIELD_BREAK).spans;
}

/** How many of these bytes, which are in the kernel's memory, are one of some ASCII `characters`. */
export function countBytes(bytes: Buffer, characters: string): number {
  const set = new Uint8Array(16);
  for (const byte of Buffer.from(characters)) set[byte & 15] |= 1 << (byte >> 4);
  return kernel.countBytes(bytes.byteOffset, bytes.length, scratch.place(set));
}

/** Undoes `joinFields`. */
export function splitFields(spans: Int32Array, width: number): Int32Array[] {
  if (width <= 1) return width === 1 ? [spans] : [];
  return splitInto(scratch.integers(spans.length * width), spans, width);
}

/** As `splitFields`, with each field's types. Most keys are only joined again, so they are cut on demand. */
export function fieldsIn(spans: Int32Array, types: readonly (Uint8Array | undefined)[]): Texts[] {
  if (types.length <= 1) return types.map((own) => Texts.ofSpans(spans, own));
  // The demand may come within scratch memory that ends sooner than this.
  const room = scratch.integers(spans.length * types.length);
  let columns: Int32Array[] | undefined;
  const fields = types.map((own, field) => {
    const find: SpanFinder = (rows) => {
      columns ??= splitInto(room, spans, types.length);
      return rows ? gatherSpans(columns[field], rows) : columns[field];
    };
    return Texts.deferred(spans.length / 2, find, own);
  });
  WHOLES.set(fields[0], { spans, fields });
  return fields;
}

function splitInto(out: Int32Array, spans: Int32Array, width: number): Int32Array[] {
  kernel.splitSpans(spans.byteOffset, spans.length / 2, width, out.byteOffset);
  return Array.from({ length: width }, (_, column) => out.subarray(column * spans.length, (column + 1) * spans.length));
}

/** A set of bytes to search cells for. */
export class ByteSet {
  private classes?: Uint8Array;
  private readonly patterns: (RegExp | undefined)[];

  /** Each pattern matches one Latin-1 character: `anywhere` in a cell, or only as its `first` or `last`. */
  constructor(anywhere?: RegExp, first?: RegExp, last?: RegExp) {
    this.patterns = [anywhere, first, last];
  }

  /** The rows that have one of the bytes. */
  find(texts: Texts): Int32Array {
    const classes = scratch.place((this.classes ??= classesOf(this.patterns)));
    const out = scratch.address(texts.length * 4);
    return integersAt(out, kernel.findBytes(texts.spans().byteOffset, texts.length, classes, out));
  }
}

export const NOT_ASCII = new ByteSet(/[\x80-\xff]/);

function classesOf(patterns: (RegExp | undefined)[]): Uint8Array {
  const everyByte = String.fromCharCode(...range(0, 256));
  const classes = new Uint8Array(256 + 32);
  patterns.forEach((pattern, bit) => {
    for (const found of (pattern && everyByte.match(new RegExp(pattern, `${pattern.flags}g`))) ?? [])
      classes[found.charCodeAt(0)] |= 1 << bit;
  });
  for (let byte = 0; byte < 256; byte++)
    classes[256 + 16 * (byte >> 7) + (byte & 15)] |= (classes[byte] & 1) << ((byte >> 4) & 7);
  return classes;
}

/** One number for each span, from the kernel's function of that name. */
export function digest(spans: Int32Array, kind: 'hashSpans' | 'sketchSpans'): Int32Array {
  const out = scratch.integers(spans.length / 2);
  kernel[kind](spans.byteOffset, out.length, out.byteOffset);
  return out;
}

export function writeTexts(out: WireWriter, texts: Texts): void {
  const spans = texts.spans();
  const lengths = scratch.integers(texts.length);
  kernel.lengthsOfSpans(spans.byteOffset, texts.length, lengths.byteOffset);
  writePackedTexts(out, lengths, pack(spans).bytes, texts.types);
}

/** For texts that lie end to end in `bytes`. */
export function writePackedTexts(
  out: WireWriter,
  lengths: ArrayBufferView,
  bytes: Uint8Array,
  types?: Uint8Array,
): void {
  for (const section of [lengths, bytes, types ?? NOTHING]) out.array(section);
}

export function readTexts(input: WireReader): Texts {
  const lengths = input.integers();
  const spans = scratch.integers(lengths.length * 2);
  kernel.layOutSpans(scratch.place(lengths), lengths.length, scratch.place(input.bytes()), spans.byteOffset);
  const types = input.bytes();
  return Texts.ofSpans(spans, types.length > 0 ? new Uint8Array(types) : undefined);
}

/** The texts in a buffer of their own, which outlives their scratch memory. */
export function textsToBytes(texts: Texts): Uint8Array {
  const out = new WireWriter();
  writeTexts(out, texts);
  return out.finish();
}

export function textsFromBytes(bytes: Uint8Array): Texts {
  return readTexts(new WireReader(bytes));
}
