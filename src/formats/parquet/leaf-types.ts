// What the bytes of a leaf mean.
import { isUtf8 } from 'node:buffer';
import type { SchemaElement, TimeUnit } from 'hyparquet';
import { decodeFloats, decodeIntegers, decodeMoments, floatIn, IntegerForm } from '../../columns/reading/binary.js';
import type { Dates } from '../../columns/dates/dates.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import type { Parsed } from '../../columns/reading/parse.js';
import { takeRows, textsAt } from '../../columns/rows/stacking.js';
import type { Kind } from '../../columns/schema.js';
import { ByteSet, bytesOf, NO_TEXT, NOT_ASCII } from '../../columns/texts/spans.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { asTexts, presentRows } from '../../columns/vector.js';
import { heap } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { NO_ZONE, WHOLE_DAY } from '../../scalars/dates.js';
import type { Entries } from './entries.js';
import type { Library } from './library.js';
import { clockText, farMomentText, intervalText, shortestHalf } from './rare-values.js';

export interface LeafType {
  /** Absent for text, which may hold any kind. */
  kind?: Kind;
  /** How its values are written in JSON. */
  cellType: CellType;
  /** Whether they are JSON texts, which nothing has checked. */
  isRawJson?: boolean;
  decode(bytes: Texts, isAscii: boolean): Decoded;
}

/** A column's values as numbers or dates, where all of them are such, and as texts. */
export interface Decoded {
  vector?: Numbers | Dates;
  texts(): Texts;
}

/** Some rows of one leaf, decoded. */
export type LeafRows<Own extends LeafValues = Entries> = Own & {
  type: LeafType;
  decoded: Decoded;
  /** The values of their dictionary, if they are coded. */
  dictionary?: LeafRows<LeafValues>;
};

/** All that is needed of a leaf that is in no list. */
export type LeafValues = Omit<Entries, 'levels'>;

export function decodedAs<Own extends LeafValues>(type: LeafType, entries: Own): LeafRows<Own> {
  const { cells, coded, isAscii, isFull } = entries;
  if (!coded) return { ...entries, type, decoded: type.decode(cells, isAscii) };
  const dictionary = decodedAs<LeafValues>(type, { cells: coded.dictionary, isAscii, isFull });
  return { ...entries, type, dictionary, decoded: lookedUp(dictionary.decoded, coded.codes) };
}

/** A dictionary's values are decoded and printed once each. */
function lookedUp(dictionary: Decoded, codes: Int32Array): Decoded {
  const { vector } = dictionary;
  return {
    vector: vector && (takeRows(vector, codes) as Numbers | Dates),
    texts: () => dictionary.texts().take(codes),
  };
}

const TICKS: Record<TimeUnit, number> = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };
const INFINITE = new ByteSet(/I/);

export function leafTypeOf(element: SchemaElement, library: Library): LeafType {
  const { type, converted_type: old = '', logical_type: logical } = element;
  const name = logical?.type ?? old.replace(/_(MILLIS|MICROS)$/, '');
  const clock = logical && 'unit' in logical ? logical : { unit: old.slice(-6) as TimeUnit, isAdjustedToUTC: true };
  const isWord = type === 'INT32' || type === 'INT64';

  if (type === 'BOOLEAN') return truths;
  if (type === 'FLOAT' || type === 'DOUBLE') return floats;
  if (type === 'INT96') return moments(TICKS.NANOS, 0);
  if (name === 'DATE') return moments(1, WHOLE_DAY);
  if (name === 'TIMESTAMP') return moments(TICKS[clock.unit], clock.isAdjustedToUTC ? 0 : NO_ZONE);
  if (name === 'TIME') return written((bytes) => clockText(bytes, TICKS[clock.unit]));
  if (name === 'DECIMAL') {
    const places = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    if (!(places >= 0 && places <= 400)) throw new Error('a decimal has no scale');
    return integers(isWord ? IntegerForm.Signed : IntegerForm.BigEndian, places);
  }
  const isUnsigned = logical?.type === 'INTEGER' ? !logical.isSigned : old.startsWith('UINT');
  if (isWord) return integers(isUnsigned ? IntegerForm.Unsigned : IntegerForm.Signed);
  if (name === 'FLOAT16')
    return { ...written((bytes) => shortestHalf(library.parseFloat16(bytes)!)), cellType: CellType.Number };
  if (name === 'UUID') return written((bytes) => String(library.DEFAULT_PARSERS.uuidFromBytes(bytes)));
  if (name === 'INTERVAL') return written(intervalText);
  return name === 'JSON' ? { ...strings, cellType: CellType.Json, isRawJson: true } : strings;
}

/** Bytes that are not text are written in hexadecimal. */
const strings: LeafType = {
  cellType: CellType.Text,
  decode: (cells, isAscii) => ({
    texts: () =>
      isAscii
        ? cells
        : cells.patched(
            NOT_ASCII.find(cells).filter((row) => !isUtf8(bytesOf(cells, row))),
            (row) => `0x${bytesOf(cells, row).toString('hex')}`,
          ),
  }),
};

const truths: LeafType = {
  cellType: CellType.Json,
  decode(cells) {
    const [spans, bytes] = [cells.spans(), heap()];
    const codes = new Int32Array(cells.length).map((_, row) =>
      spans[2 * row] === NO_TEXT ? 2 : bytes[spans[2 * row]],
    );
    return { texts: () => Texts.ofCodes(codes, ['false', 'true', '']) };
  },
};

function integers(form: IntegerForm, places = 0): LeafType {
  return {
    kind: 'number',
    cellType: CellType.Number,
    decode(cells) {
      const vector = decodeIntegers(cells, form, places);
      return { vector, texts: () => asTexts(vector) };
    },
  };
}

const floats: LeafType = {
  kind: 'number',
  cellType: CellType.Number,
  decode: (cells) => withStrays(decodeFloats(cells), (row) => String(floatIn(bytesOf(cells, row)))),
};

function moments(ticksPerSecond: number, offset: number): LeafType {
  return {
    kind: 'date',
    cellType: CellType.Text,
    decode: (cells) =>
      withStrays(decodeMoments(cells, ticksPerSecond, offset), (row) =>
        farMomentText(bytesOf(cells, row), ticksPerSecond, offset === 0),
      ),
  };
}

/** A value that is no number or date is text, which is refused only where the query reads it as one. */
function withStrays({ vector, unparsed }: Parsed<Numbers | Dates>, textAt: (row: number) => string): Decoded {
  return { vector: unparsed.length === 0 ? vector : undefined, texts: () => asTexts(vector).patched(unparsed, textAt) };
}

function written(textOf: (bytes: Buffer) => string): LeafType {
  const texts = (cells: Texts): Texts =>
    cells.patched(presentRows(cells, range(0, cells.length)), (row) => textOf(bytesOf(cells, row)));
  return { cellType: CellType.Text, decode: (cells) => ({ texts: () => texts(cells) }) };
}

/** A leaf's texts with their types, in which a null differs from an empty string, and an infinity is a string. */
export function typedTexts(leaf: LeafRows<LeafValues>): Texts {
  const { cells: bytes, isFull, decoded, coded, dictionary } = leaf;
  const { cellType } = leaf.type;
  if (dictionary) return Texts.pooled({ values: typedTexts(dictionary), codes: coded!.codes });
  if (decoded.vector) return printedOnDemand(decoded.vector, decoded, cellType);
  const texts = decoded.texts();
  if (isFull && cellType === CellType.Text) return texts.typed(cellType);
  const [written, stored] = [texts.spans(), bytes.spans()];
  const types = new Uint8Array(texts.length).fill(cellType);
  for (let row = 0; row < types.length; row++) {
    if (written[2 * row + 1] === 0 && (cellType !== CellType.Text || stored[2 * row] === NO_TEXT))
      types[row] = CellType.Null;
  }
  if (cellType === CellType.Number) for (const row of INFINITE.find(texts)) types[row] = CellType.Text;
  return texts.typed(types);
}

/** `top` wants few of them. */
function printedOnDemand(vector: Numbers | Dates, decoded: Decoded, cellType: CellType): Texts {
  const { length } = vector;
  const present = presentRows(vector, range(0, length));
  const types = new Uint8Array(length).fill(present.length === length ? cellType : CellType.Null);
  if (present.length < length) for (let i = 0; i < present.length; i++) types[present[i]] = cellType;
  return Texts.deferred(length, (rows) => (rows ? textsAt(vector, rows) : decoded.texts()).spans(), types);
}
