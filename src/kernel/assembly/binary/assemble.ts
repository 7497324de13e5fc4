// Writes nested rows as JSON lines, from leaves that are stored apart with levels, as Dremel and Parquet store them.
// Each value, null and empty list is one entry in every leaf below it.
import { COMMA, LF, setSpan, spanLength, spanStart } from '../memory/bytes';
import { copyOver } from '../memory/vectors';

/** Its levels have one more item, which is 0. */
// @shared
@unmanaged
class LeafEntries {
  /** The JSON text of each entry that is a value. */
  spans: usize;
  /** For each entry, how many of the optional and repeated steps to it are there, and at which list it repeats. */
  definitions: usize;
  repetitions: usize;
  count: usize;
  at: usize;
}

/** The texts of a shape. */
const enum ShapeText {
  /** What comes before it in its parent. */
  Label,
  Absent,
  Opening,
  Closing,
}

// @shared
@unmanaged
class Shape {
  /** A span for each `ShapeText`. */
  texts: usize;
  /** It is absent where the definition is below this. */
  definition: u32;
  /** The level at which its children come again, or 0. */
  repetition: u32;
  firstChild: Shape | null;
  sibling: Shape | null;
  /** The leaves below it, which lie in a row. */
  firstLeaf: LeafEntries;
  leavesEnd: usize;
}

/** Writes the lines and their spans. Returns where they end, or 0 if the leaves do not have just so many rows. */
export function assembleRows(root: Shape, rows: usize, out: usize, spans: usize): usize {
  for (let row: usize = 0; row < rows; row++) {
    const end = write(root, out);
    if (end == 0) return 0;
    setSpan(spans, row, out, end - out);
    store<u8>(end, LF);
    out = end + 1;
  }
  for (let leaf = root.firstLeaf; changetype<usize>(leaf) < root.leavesEnd; leaf = after(leaf)) {
    if (leaf.at != leaf.count) return 0;
  }
  return out;
}

/** Returns where the shape's text ends, or 0 if a leaf has run out. */
function write(shape: Shape, out: usize): usize {
  const first = shape.firstLeaf;
  if (first.at >= first.count) return 0;
  out = put(shape.texts, ShapeText.Label, out);
  if (isAbsent(shape)) {
    for (let leaf = first; changetype<usize>(leaf) < shape.leavesEnd; leaf = after(leaf)) leaf.at++;
    return put(shape.texts, ShapeText.Absent, out);
  }
  out = put(shape.texts, ShapeText.Opening, out);
  while (true) {
    let child = shape.firstChild;
    while (child) {
      out = child.firstChild ? write(child, out) : writeLeaf(child, out);
      if (out == 0) return 0;
      child = child.sibling;
    }
    if (shape.repetition == 0 || load<u32>(first.repetitions + (first.at << 2)) != shape.repetition) break;
    store<u8>(out++, COMMA);
  }
  return put(shape.texts, ShapeText.Closing, out);
}

// @inline
function writeLeaf(shape: Shape, out: usize): usize {
  const leaf = shape.firstLeaf;
  const texts = shape.texts;
  const entry = leaf.at;
  if (entry >= leaf.count) return 0;
  const isValue = !isAbsent(shape);
  leaf.at = entry + 1;
  out = put(texts, ShapeText.Label, out);
  if (!isValue) return put(texts, ShapeText.Absent, out);
  if (spanLength(texts, ShapeText.Opening) == 0) return put(leaf.spans, entry, out);
  return put(texts, ShapeText.Closing, put(leaf.spans, entry, put(texts, ShapeText.Opening, out)));
}

// @inline
function isAbsent(shape: Shape): bool {
  const first = shape.firstLeaf;
  return load<u32>(first.definitions + (first.at << 2)) < shape.definition;
}

// @inline
function put(spans: usize, index: usize, out: usize): usize {
  const length = spanLength(spans, index);
  copyOver(out, spanStart(spans, index), length);
  return out + length;
}

// @inline
function after(leaf: LeafEntries): LeafEntries {
  return changetype<LeafEntries>(changetype<usize>(leaf) + offsetof<LeafEntries>());
}
