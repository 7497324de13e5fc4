// Structs, lists and maps are put together as JSON, so that they read just as JSON does.
import type { SchemaTree } from 'hyparquet';
import { dataError } from '../../base/errors.js';
import { ByteSet, totalLength } from '../../columns/texts/spans.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { presentRows } from '../../columns/vector.js';
import { LeafEntriesStruct, ShapeStruct } from '../../kernel/bindings.generated.js';
import { bytesAt, integersAt, kernel } from '../../kernel/instance.js';
import { range } from '../../kernel/ranges.js';
import { scratch } from '../../kernel/scratch.js';
import { writeStruct } from '../../kernel/structs.js';
import { annotationOf, leafPaths } from './fields.js';
import type { ParquetFile, RowGroup } from './file.js';
import { LeafCursor } from './leaf-cursor.js';
import { decodedAs, leafTypeOf, type LeafRows, type LeafType } from './leaf-types.js';
import { shapeOfRows, type Shape } from './shapes.js';

const NEEDS_ESCAPE = new ByteSet(/[^ !#-[\]-\xff]/);

/** Some rows as JSON, in scratch memory. */
export interface Assembled {
  lines: Buffer;
  /** Where each line is, without its end. */
  spans: Int32Array;
  /** Whether they are sure to be strict and compact: there is no infinity, and no JSON that the file holds as text. */
  isStrict: boolean;
}

/** Whether the values are sure to be JSON's own. */
export function isStrictLeaf({ type, decoded }: LeafRows): boolean {
  return type.cellType === CellType.Number ? decoded.vector !== undefined : !type.isRawJson;
}

/** Reads what lies at and below `path` in one row group, and gives its rows as JSON lines. */
export class Assembler {
  private readonly shape: Shape;
  private readonly leaves: { cursor: LeafCursor; type: LeafType }[];

  constructor(file: ParquetFile, group: RowGroup, path: SchemaTree[]) {
    const paths = leafPaths(path);
    const variant = paths.flat().find((node) => annotationOf(node) === 'VARIANT');
    if (variant) throw dataError({ reason: `${file.name}: ${variant.path.join('.')} is a VARIANT, which is not read` });
    const typeOf = ({ element }: SchemaTree): LeafType => leafTypeOf(element, file.library);
    const pruned = path.reduceRight((child, parent) => ({ ...parent, children: [child] }));
    this.shape = shapeOfRows(pruned, (leaf) => typeOf(leaf).cellType === CellType.Text);
    this.leaves = paths.map((steps) => ({
      cursor: new LeafCursor(file, group, steps),
      type: typeOf(steps[steps.length - 1]),
    }));
  }

  take(start: number, rows: number): LeafRows[] {
    return this.leaves.map(({ cursor, type }) => decodedAs(type, cursor.take(start, rows)));
  }

  assemble(leaves: LeafRows[], rows: number): Assembled {
    const first = scratch.address(leaves.length * LeafEntriesStruct.bytes);
    let size = rows;
    let next = 0;

    // An entry is written with at most the texts of all the shapes above it, and a comma.
    const place = (shape: Shape, above: number): number => {
      const { label, absent, opening, closing, definition, repetition } = shape;
      const texts = Texts.of([label, absent, opening, closing]).spans();
      const around = above + totalLength(texts) + 1;
      const firstLeaf = first + next * LeafEntriesStruct.bytes;
      if (shape.children.length === 0) {
        const leaf = leaves[next++];
        size += leaf.cells.length * around + placeLeaf(leaf, firstLeaf);
      }
      const children = shape.children.map((child) => place(child, around));
      for (const [index, child] of children.entries())
        integersAt(child + ShapeStruct.offsets.sibling, 1)[0] = children.at(index + 1) ?? 0;
      const leavesEnd = first + next * LeafEntriesStruct.bytes;
      const fields = {
        texts: texts.byteOffset,
        definition,
        repetition,
        firstChild: children.at(0),
        firstLeaf,
        leavesEnd,
      };
      return writeStruct(ShapeStruct, scratch.address(ShapeStruct.bytes), fields);
    };

    const root = place(this.shape, 0);
    const spans = scratch.integers(2 * rows);
    const text = scratch.address(size);
    const end = kernel.assembleRows(root, rows, text, spans.byteOffset);
    if (end === 0) throw new Error('the parts of a nested column disagree');
    scratch.trim(text, end);
    return { lines: bytesAt(text, end - text), spans, isStrict: leaves.every(isStrictLeaf) };
  }

  free(): void {
    for (const { cursor } of this.leaves) cursor.free();
  }
}

/** Describes a leaf's entries at `address`, and returns the size of their texts. */
function placeLeaf({ cells, type, decoded, levels }: LeafRows, address: number): number {
  const spans = asJson(decoded.texts(), cells, type).spans();
  const [definitions, repetitions] = [levels('definitions').byteOffset, levels('repetitions').byteOffset];
  writeStruct(LeafEntriesStruct, address, { spans: spans.byteOffset, count: cells.length, definitions, repetitions });
  return totalLength(spans);
}

/** Strings are left without their quotes. A value that has no text is NaN. */
function asJson(texts: Texts, stored: Texts, { cellType }: LeafType): Texts {
  if (cellType === CellType.Text)
    return texts.patched(NEEDS_ESCAPE.find(texts), (row) => JSON.stringify(texts.at(row)).slice(1, -1));
  const [values, written] = [stored, texts].map((column) => presentRows(column, range(0, column.length)));
  return values.length === written.length
    ? texts
    : texts.patched(
        values.filter((row) => texts.isMissing(row)),
        () => 'null',
      );
}
