import { CellType } from '../../kernel/bindings.generated.js';
import { copyInto, taken } from '../../base/arrays.js';
import { range, zeros } from '../../kernel/ranges.js';
import type { Coded, Dictionary } from './dictionary.js';
import { heap, kernel } from '../../kernel/instance.js';
import { scratch, whenScratchEnds } from '../../kernel/scratch.js';
import { countOfByte, gatherBytes, gatherIntegers, gatherSpans } from '../rows/selection.js';

export { CellType };

const MOST_JOINED = 2 ** 24;

/** Gives the spans of some rows, or of all. */
export type SpanFinder = (rows?: Int32Array) => Int32Array;

/** Each row is the one of `values` that its code gives. Those are far fewer, but need not all differ or be used. */
export interface Pool {
  values: Texts;
  codes: Int32Array;
}

/**
 * A column of texts, in which the empty text is missing. It has two forms, each made from the other when first asked
 * for: spans of UTF-8 in the kernel's memory, and codes into a list of strings. It lives no longer than its scratch.
 */
export class Texts {
  readonly type = 'text';

  private constructor(
    readonly length: number,
    private spanForm: Int32Array | SpanFinder | undefined,
    private codedForm: Coded | undefined,
    /** A `CellType` for each row; absent if all are text. */
    readonly types?: Uint8Array,
    private readonly dictionary?: Dictionary,
    readonly pool?: Pool,
  ) {}

  static ofSpans(spans: Int32Array, types?: Uint8Array, dictionary?: Dictionary): Texts {
    return new Texts(spans.length / 2, spans, undefined, types, dictionary);
  }

  /** A column whose cells are found only when they are needed, which may be for few rows. */
  static deferred(length: number, find: SpanFinder, types?: Uint8Array, dictionary?: Dictionary): Texts {
    return new Texts(length, find, undefined, types, dictionary);
  }

  /** Its rows can be told apart by their codes alone, so they get spans only on demand. */
  static pooled(pool: Pool, dictionary?: Dictionary): Texts {
    const { values, codes } = pool;
    const find: SpanFinder = (rows) => values.spansOf(rows ? gatherIntegers(codes, rows) : codes);
    return new Texts(codes.length, find, undefined, values.typesOf(codes), dictionary, pool);
  }

  static ofCodes(codes: Int32Array, values: readonly string[], types?: Uint8Array): Texts {
    return new Texts(codes.length, undefined, { codes, values }, types);
  }

  static of(values: readonly string[], types?: Uint8Array): Texts {
    return Texts.ofCodes(range(0, values.length), values, types);
  }

  static filled(length: number, text: string): Texts {
    return Texts.ofCodes(zeros(length), [text]);
  }

  /** The text of every row, if they are known to have the same. */
  get only(): string | undefined {
    return !this.spanForm && this.codedForm!.values.length === 1 ? this.codedForm!.values[0] : undefined;
  }

  /** The address and the length of each row's bytes. */
  spans(): Int32Array {
    const form = this.spanForm;
    if (typeof form === 'object') return form;
    whenScratchEnds(() => (this.spanForm = form));
    return (this.spanForm = form ? form() : encode(this.codedForm!));
  }

  coded(): Coded {
    if (this.codedForm) return this.codedForm;
    whenScratchEnds(() => (this.codedForm = undefined));
    return (this.codedForm = this.dictionary?.encode(this.spans()) ?? {
      codes: range(0, this.length),
      values: this.strings(),
    });
  }

  at(row: number): string {
    if (this.codedForm) return this.codedForm.values[this.codedForm.codes[row]];
    const spans = this.spans();
    return heap().toString('utf8', spans[2 * row], spans[2 * row] + spans[2 * row + 1]);
  }

  strings(): string[] {
    return Array.from({ length: this.length }, (_, row) => this.at(row));
  }

  typeAt(row: number): number {
    return this.types ? this.types[row] : CellType.Text;
  }

  isMissing(row: number): boolean {
    return this.spanForm ? this.spans()[2 * row + 1] === 0 : this.at(row) === '';
  }

  take(rows: Int32Array): Texts {
    const { spanForm, codedForm, pool } = this;
    if (pool && rows.length > 2 * pool.values.length)
      return Texts.pooled({ ...pool, codes: gatherIntegers(pool.codes, rows) }, this.dictionary);
    if (!spanForm)
      return Texts.ofCodes(taken(codedForm!.codes, rows), codedForm!.values, this.types && taken(this.types, rows));
    return Texts.ofSpans(this.spansOf(rows), this.typesOf(rows), this.dictionary);
  }

  /** As `take`, but cells that have not been found are left until they are needed. */
  takeLazily(rows: Int32Array): Texts {
    if (typeof this.spanForm !== 'function') return this.take(rows);
    const find: SpanFinder = (some) => this.spansOf(some ? gatherIntegers(rows, some) : rows);
    return Texts.deferred(rows.length, find, this.typesOf(rows), this.dictionary);
  }

  /** The same texts under other types: one for all rows, or one for each. */
  typed(types: number | Uint8Array | undefined): Texts {
    if (types === this.types) return this;
    const each = typeof types === 'number' ? new Uint8Array(this.length).fill(types) : types;
    return new Texts(this.length, this.spanForm, this.codedForm, each, this.dictionary);
  }

  /** For a `change` that takes each row by itself, and so need see only a pool's values. */
  changed(change: (texts: Texts) => Texts): Texts {
    const { pool } = this;
    return pool ? Texts.pooled({ ...pool, values: change(pool.values) }, this.dictionary) : change(this);
  }

  /** The same column, whose strings are to come from this dictionary. */
  through(dictionary: Dictionary): Texts {
    const find: SpanFinder = (rows) => (rows ? this.spansOf(rows) : this.spans());
    return new Texts(this.length, find, undefined, this.types, dictionary, this.pool);
  }

  /** The same column, with the texts of `others` in these rows. */
  withRows(rows: Int32Array, others: Texts): Texts {
    const [spans, from] = [scratch.integers(this.length * 2), others.spans()];
    copyInto(spans, this.spans());
    for (let i = 0; i < rows.length; i++) {
      spans[2 * rows[i]] = from[2 * i];
      spans[2 * rows[i] + 1] = from[2 * i + 1];
    }
    return Texts.ofSpans(spans, this.types, this.dictionary);
  }

  /** The same column, with some rows rewritten. */
  patched(rows: Iterable<number>, textAt: (row: number) => string): Texts {
    let spans: Int32Array | undefined;
    for (const row of rows) {
      if (!spans) copyInto((spans = scratch.integers(this.length * 2)), this.spans());
      writeSpan(spans, row, textAt(row));
    }
    return spans ? Texts.ofSpans(spans, this.types, this.dictionary) : this;
  }

  private typesOf(rows: Int32Array): Uint8Array | undefined {
    const { types } = this;
    if (!types) return undefined;
    const isOneType = this.length < rows.length && countOfByte(types, types[0]) === this.length;
    return isOneType ? new Uint8Array(rows.length).fill(types[0]) : gatherBytes(types, rows);
  }

  private spansOf(rows: Int32Array): Int32Array {
    const { spanForm } = this;
    const isSparse = typeof spanForm === 'function' && rows.length < this.length / 4;
    return isSparse ? spanForm(rows) : gatherSpans(this.spans(), rows);
  }
}

function writeSpan(spans: Int32Array, row: number, text: string): void {
  const length = Buffer.byteLength(text);
  spans[2 * row] = scratch.address(length);
  spans[2 * row + 1] = length > 0 ? heap().write(text, spans[2 * row], length) : 0;
}

function encode({ codes, values }: Coded): Int32Array {
  if (values.length > codes.length) return encodeAll(Array.from(codes, (code) => values[code]));
  const byCode = encodeAll(values);
  if (values.length !== 1) return gatherSpans(byCode, codes);
  const spans = scratch.integers(codes.length * 2);
  kernel.strideSpans(byCode[0], 0, byCode[1], codes.length, spans.byteOffset);
  return spans;
}

/** Writes the texts as one string, since a call for each costs more than its bytes do. */
function encodeAll(texts: readonly string[]): Int32Array {
  const spans = scratch.integers(texts.length * 2);
  const units = texts.reduce((sum, text) => sum + text.length, 0);
  // Joining would pair a lone surrogate with its neighbour's, and a string's length has a limit.
  const whole = units < MOST_JOINED ? texts.join('') : undefined;
  if (whole === undefined || /[\ud800-\udfff]/.test(whole)) {
    texts.forEach((text, row) => writeSpan(spans, row, text));
    return spans;
  }
  let at = scratch.address(Buffer.byteLength(whole));
  const bytes = heap();
  const isAscii = units === 0 || bytes.write(whole, at, Buffer.byteLength(whole)) === units;
  for (let row = 0; row < texts.length; row++) {
    const start = at;
    if (isAscii) at += texts[row].length;
    else for (let left = texts[row].length; left > 0; left--) at += bytes[at] < 0x80 ? 1 : bytes[at] < 0xe0 ? 2 : 3;
    spans[2 * row] = start;
    spans[2 * row + 1] = at - start;
  }
  return spans;
}
