// One row group's columns, read onward a batch at a time.
import type { SchemaTree } from 'hyparquet';
import { once } from '../../base/once.js';
import type { Dates } from '../../columns/dates/dates.js';
import type { Elements } from '../../columns/json/items.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { gatherIntegers } from '../../columns/rows/selection.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { heap } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import type { Sample } from '../held-samples.js';
import { MemberFinder } from '../json/member-finder.js';
import type { Field } from './fields.js';
import type { ParquetFile, RowGroup } from './file.js';
import { elementReaderOf } from './flat-lists.js';
import { LeafCursor } from './leaf-cursor.js';
import { decodedAs, leafTypeOf, typedTexts, type LeafType, type LeafValues } from './leaf-types.js';
import { Assembler, type Assembled } from './nested.js';

const NULL_OPENING = 0x6e;

/** It lives in scratch memory, and lasts until the next rows are taken. */
export interface Cells {
  /** The values themselves, if they are numbers or dates. */
  vector?(): Numbers | Dates | undefined;
  texts(): Texts;
  /** These rows alone, where the others then need not be decoded. */
  some?(rows: Int32Array): Cells;
  /** Those of a list, where they can be had without its text. */
  elements?(names: readonly string[]): Elements | undefined;
  /** Whether a name that leads into a map or a list has met anything there. */
  isSeen: boolean;
}

export interface GroupColumn {
  /** `start` is not before the end of the rows that were last taken. */
  take(start: number, rows: number): Cells;
  free(): void;
}

/** Reads what `name` means, which is in `field`. With no field it is absent from every row. */
export function columnOf(file: ParquetFile, group: RowGroup, name: string, field?: Field): GroupColumn {
  if (!field) return { take: (_, rows) => ({ texts: () => nulls(rows), isSeen: false }), free: () => undefined };
  return field.holds === 'leaf' ? leafColumn(file, group, field.path) : nestedColumn(file, group, field.path, name);
}

/** Whole rows, as JSON objects. */
export function recordsOf(file: ParquetFile, group: RowGroup): GroupColumn {
  return nestedColumn(file, group, [file.schema]);
}

/** Its pages are read only for the batches that have a use for them. */
function leafColumn(file: ParquetFile, group: RowGroup, path: SchemaTree[]): GroupColumn {
  const cursor = new LeafCursor(file, group, path);
  const type = leafTypeOf(path[path.length - 1].element, file.library);
  return {
    take(start, rows) {
      const entries = once(() => cursor.take(start, rows));
      const some = (picked: Int32Array): Cells =>
        leafCells(type, () => (picked.length > 0 ? someOf(entries(), picked) : noValues()));
      return { ...leafCells(type, entries), some };
    },
    free: () => cursor.free(),
  };
}

function leafCells(type: LeafType, entries: () => LeafValues): Cells {
  const leaf = once(() => decodedAs(type, entries()));
  return { vector: () => leaf().decoded.vector, texts: once(() => typedTexts(leaf())), isSeen: true };
}

function someOf({ cells, isAscii, isFull, coded }: LeafValues, rows: Int32Array): LeafValues {
  const suits = coded && rows.length >= coded.dictionary.length;
  const own = suits ? { ...coded, codes: gatherIntegers(coded.codes, rows) } : undefined;
  return { cells: cells.takeLazily(rows), isAscii, isFull, coded: own };
}

function noValues(): LeafValues {
  return { cells: Texts.ofSpans(scratch.integers(0)), isAscii: true, isFull: true };
}

function nestedColumn(file: ParquetFile, group: RowGroup, path: SchemaTree[], name?: string): GroupColumn {
  const assembler = new Assembler(file, group, path);
  const finder = new MemberFinder(name);
  const isWhole = name === path[path.length - 1].path.join('.');
  const isOnlyMember = isWhole && path.length === 2;
  const readElements = elementReaderOf(path, file.library);
  const found = ({ lines, spans, isStrict }: Assembled, rows: number): Sample =>
    isOnlyMember && isStrict ? { cells: onlyMembers(spans, name), isSeen: true } : finder.find(lines, rows);
  return {
    take(start, rows) {
      const leaves = assembler.take(start, rows);
      const asJson = once(() => found(assembler.assemble(leaves, rows), rows));
      const texts = (): Texts => asJson().cells;
      if (!isWhole) return { texts, isSeen: asJson().isSeen };
      return { texts, elements: (names) => readElements?.(leaves, rows, names), isSeen: true };
    },
    free() {
      assembler.free();
      finder.free();
    },
  };
}

/** Narrows the spans of records to their one member, which is an array, an object or null. */
function onlyMembers(spans: Int32Array, name: string): Texts {
  const before = Buffer.byteLength(`{${JSON.stringify(name)}:`);
  const types = new Uint8Array(spans.length / 2);
  const bytes = heap();
  for (let row = 0; row < types.length; row++) {
    const isNull = bytes[(spans[2 * row] += before)] === NULL_OPENING;
    spans[2 * row + 1] = isNull ? 0 : spans[2 * row + 1] - before - 1;
    types[row] = isNull ? CellType.Null : CellType.Json;
  }
  return Texts.ofSpans(spans, types);
}

function nulls(rows: number): Texts {
  return Texts.filled(rows, '').typed(CellType.Null);
}
