// One row group's columns, read from its start a batch at a time.
import type { SchemaTree } from 'hyparquet';
import type { Dates } from '../../columns/dates/dates.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { heap } from '../../kernel/instance.js';
import { MemberFinder } from '../json/member-finder.js';
import type { Field } from './fields.js';
import type { ParquetFile, RowGroup } from './file.js';
import { LeafCursor } from './leaf-cursor.js';
import { leafTypeOf, typedTexts } from './leaf-types.js';
import { Assembler } from './nested.js';

const NULL_OPENING = 0x6e;

/** It lives in scratch memory, and lasts until the next rows are taken. */
export interface Cells {
  /** The values themselves, if they are numbers or dates. */
  vector?: Numbers | Dates;
  texts(): Texts;
  /** Whether a name that leads into a map or a list has met anything there. */
  isSeen: boolean;
}

export interface GroupColumn {
  take(rows: number): Cells;
  free(): void;
}

/** Reads what `name` means, which is in `field`. With no field it is absent from every row. */
export function columnOf(file: ParquetFile, group: RowGroup, name: string, field?: Field): GroupColumn {
  if (!field) return { take: (rows) => ({ texts: () => nulls(rows), isSeen: false }), free: () => undefined };
  return field.holds === 'leaf' ? leafColumn(file, group, field.path) : nestedColumn(file, group, field.path, name);
}

/** Whole rows, as JSON objects. */
export function recordsOf(file: ParquetFile, group: RowGroup): GroupColumn {
  return nestedColumn(file, group, [file.schema]);
}

function leafColumn(file: ParquetFile, group: RowGroup, path: SchemaTree[]): GroupColumn {
  const cursor = new LeafCursor(file, group, path);
  const type = leafTypeOf(path[path.length - 1].element, file.library);
  return {
    take(rows) {
      const { cells, isAscii, isFull } = cursor.take(rows);
      const decoded = type.decode(cells, isAscii);
      let texts: Texts | undefined;
      const typed = (): Texts =>
        isFull && type.cellType === CellType.Text
          ? decoded.texts().typed(CellType.Text)
          : typedTexts(cells, decoded, type);
      return { vector: decoded.vector, texts: () => (texts ??= typed()), isSeen: true };
    },
    free: () => cursor.free(),
  };
}

function nestedColumn(file: ParquetFile, group: RowGroup, path: SchemaTree[], name?: string): GroupColumn {
  const assembler = new Assembler(file, group, path);
  const finder = new MemberFinder(name);
  const isWhole = name === path[path.length - 1].path.join('.');
  const isOnlyMember = isWhole && path.length === 2;
  return {
    take(rows) {
      const { lines, spans, isStrict } = assembler.take(rows);
      const { cells, isSeen } =
        isOnlyMember && isStrict ? { cells: onlyMembers(spans, name), isSeen: true } : finder.find(lines, rows);
      return { texts: () => cells, isSeen: isSeen || isWhole };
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
