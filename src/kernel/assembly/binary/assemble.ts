// Writes nested rows as JSON lines, from leaves that are stored apart with levels, as Dremel and Parquet store them.
// Each value, null and empty list is one entry in every leaf below it.
import { COMMA, LF, spanLength, spanStart } from '../memory/bytes';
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

let out: usize = 0;

/** Returns where the text ends, or 0 if the leaves do not have just so many rows. */
export function assembleRows(root: Shape, rows: usize, text: usize): usize {
  out = text;
  for (let row: usize = 0; row < rows; row++) {
    if (!write(root)) return 0;
    store<u8>(out++, LF);
  }
  for (let leaf = root.firstLeaf; changetype<usize>(leaf) < root.leavesEnd; leaf = after(leaf)) {
    if (leaf.at != leaf.count) return 0;
  }
  return out;
}

function write(shape: Shape): bool {
  const first = shape.firstLeaf;
  if (first.at >= first.count) return false;
  put(shape.texts, ShapeText.Label);
  if (load<u32>(first.definitions + (first.at << 2)) < shape.definition) {
    put(shape.texts, ShapeText.Absent);
    for (let leaf = first; changetype<usize>(leaf) < shape.leavesEnd; leaf = after(leaf)) leaf.at++;
    return true;
  }
  put(shape.texts, ShapeText.Opening);
  if (!shape.firstChild) put(first.spans, first.at++);
  while (true) {
    let child = shape.firstChild;
    while (child) {
      if (!write(child)) return false;
      child = child.sibling;
    }
    if (shape.repetition == 0 || load<u32>(first.repetitions + (first.at << 2)) != shape.repetition) break;
    store<u8>(out++, COMMA);
  }
  put(shape.texts, ShapeText.Closing);
  return true;
}

// @inline
function put(spans: usize, index: usize): void {
  copyOver(out, spanStart(spans, index), spanLength(spans, index));
  out += spanLength(spans, index);
}

// @inline
function after(leaf: LeafEntries): LeafEntries {
  return changetype<LeafEntries>(changetype<usize>(leaf) + offsetof<LeafEntries>());
}
