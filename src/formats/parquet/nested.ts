// Structs, lists and maps are put together as JSON, so that they read just as JSON does.
import type { SchemaTree } from 'hyparquet';
import { dataError } from '../../base/errors.js';
import { jsonOf } from '../../columns/json-cells.js';
import { leafPaths } from './fields.js';
import type { ParquetFile, RowGroup } from './file.js';
import { LeafCursor, type Entries } from './leaf-cursor.js';
import { leafTypeOf, typedTexts, type LeafType } from './leaf-types.js';
import type { Library } from './library.js';
import { NO_VALUE } from './values.js';

type LeafRows = Parameters<Library['assembleColumn']>[1] extends Map<string, infer Rows> ? Rows : never;

/** What the library assembles, from leaves that are JSON text. */
type Assembled = string | null | Assembled[] | { [name: string]: Assembled };

/** Gives one row group's rows as JSON objects that have only what lies at and below `path`. */
export class Assembler {
  private readonly columns: SchemaTree[];
  private readonly leaves: { name: string; cursor: LeafCursor; type: LeafType }[];

  constructor(
    private readonly file: ParquetFile,
    group: RowGroup,
    path: SchemaTree[],
  ) {
    const paths = leafPaths(path);
    const variant = paths.flat().find(({ element }) => element.logical_type?.type === 'VARIANT');
    if (variant) throw dataError({ reason: `${file.name}: ${variant.path.join('.')} is a VARIANT, which is not read` });
    this.columns = path.reduceRight((child, parent) => ({ ...parent, children: [child] })).children;
    this.leaves = paths.map((leafPath) => {
      const { element, path: names } = leafPath[leafPath.length - 1];
      return {
        name: names.join('.'),
        cursor: new LeafCursor(file, group, leafPath),
        type: leafTypeOf(element, file.library),
      };
    });
  }

  take(rows: number): string[] {
    const { assembleColumn, DEFAULT_PARSERS } = this.file.library;
    const leaves = new Map(this.leaves.map(({ name, cursor, type }) => [name, asJson(cursor.take(rows), type)]));
    const members = this.columns.map((column) => {
      const name = JSON.stringify(column.element.name);
      const values = assembleColumn(column, leaves, DEFAULT_PARSERS, 0, rows) as Assembled[];
      return values.map((value) => `${name}:${textOf(value)}`);
    });
    return Array.from({ length: rows }, (_, row) => `{${members.map((column) => column[row]).join()}}`);
  }

  free(): void {
    for (const { cursor } of this.leaves) cursor.free();
  }
}

function asJson({ cells, definitions, repetitions }: Entries, type: LeafType): LeafRows {
  const spans = cells.spans();
  const texts = typedTexts(cells, type.decode(cells), type);
  const values: string[] = [];
  for (let entry = 0; entry < cells.length; entry++)
    if (spans[2 * entry] !== NO_VALUE) values.push(jsonOf(texts.at(entry), texts.typeAt(entry)));
  return { skipped: 0, data: [values], definitionLevels: joined(definitions), repetitionLevels: joined(repetitions) };
}

function joined(pieces: Uint32Array[]): Uint32Array {
  const levels = new Uint32Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (levels.set(piece, at), at + piece.length), 0);
  return levels;
}

function textOf(value: Assembled): string {
  if (value === null || typeof value === 'string') return value ?? 'null';
  if (Array.isArray(value)) return `[${value.map(textOf).join()}]`;
  // A map's keys are JSON already.
  const nameOf = (name: string): string => (/^".*"$/s.test(name) ? name : JSON.stringify(name));
  return `{${Object.entries(value)
    .map(([name, member]) => `${nameOf(name)}:${textOf(member)}`)
    .join()}}`;
}
