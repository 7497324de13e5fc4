// Functions of whole columns of text, by their bytes. They take no notice of what is missing, which is the empty text.
import { dataError } from '../../base/errors.js';
import { TextTest } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { toDoubles } from '../numbers/doubles.js';
import { Numbers } from '../numbers/numbers.js';
import { join, totalLength } from './spans.js';
import { Texts } from './texts.js';
import { packedTruths, Truths } from '../truths.js';

export { TextTest };

/** The most text that one function may make of one batch. */
const MAX_BYTES = 2 ** 29;
const VECTOR_BYTES = 16;

const at = (texts: Texts): number => texts.spans().byteOffset;

function cut(rows: number, write: (out: number) => void): Texts {
  const spans = scratch.integers(rows * 2);
  write(spans.byteOffset);
  return Texts.ofSpans(spans);
}

export function testTexts(test: TextTest, texts: Texts, parts: Texts): Truths {
  const part = test === TextTest.Equals || test === TextTest.StartsWith ? parts.only : undefined;
  if (part !== undefined && Buffer.byteLength(part) <= VECTOR_BYTES && texts.length > 0) {
    const opening = at(Texts.of([part]));
    return Truths.written(texts.length, (out) => kernel.testOpenings(test, at(texts), opening, texts.length, out));
  }
  return Truths.written(texts.length, (out) => kernel.testTexts(test, at(texts), at(parts), texts.length, out));
}

/** `truths` has the truth for when `a` is less, equal and greater, by code point. */
export function compareTexts(a: Texts, b: Texts, [less, equal, greater]: readonly number[]): Truths {
  if (less === greater) {
    const isEqual = testTexts(TextTest.Equals, a, b);
    return equal > less ? isEqual : isEqual.not();
  }
  const packed = packedTruths([less, equal, greater]);
  return Truths.written(a.length, (out) => kernel.compareTexts(at(a), at(b), a.length, packed, out));
}

/** In code points. */
export function lengthsOf(texts: Texts): Numbers {
  const lengths = scratch.doubles(texts.length);
  kernel.measureTexts(at(texts), texts.length, lengths.byteOffset);
  return new Numbers(lengths);
}

export function trimmed(texts: Texts): Texts {
  return cut(texts.length, (out) => kernel.trimTexts(at(texts), texts.length, out));
}

/** A start counts code points from 1, or from the end if it is negative. */
export function substrings(texts: Texts, starts: Numbers, counts?: Numbers): Texts {
  const [from, many] = [toDoubles(starts).byteOffset, counts ? toDoubles(counts).byteOffset : 0];
  return cut(texts.length, (out) => kernel.cutTexts(at(texts), from, many, texts.length, out));
}

/** The part between separators at each place, which counts as a start does, without outer white space. */
export function partsAt(texts: Texts, separators: Texts, places: Numbers): Texts {
  const { byteOffset } = toDoubles(places);
  return cut(texts.length, (out) => kernel.splitTexts(at(texts), at(separators), byteOffset, texts.length, out));
}

export function replaced(texts: Texts, olds: Texts, fresh: Texts): Texts {
  const columns = [at(texts), at(olds), at(fresh)] as const;
  return rewritten(texts, (text, room, out) => kernel.replaceTexts(...columns, texts.length, text, room, out));
}

/** Has the kernel `write` new texts. It returns the room that they need, and gets a second go if it had less. */
function rewritten(texts: Texts, write: (text: number, room: number, out: number) => number): Texts {
  return cut(texts.length, (out) => {
    const room = 2 * totalLength(texts.spans());
    const needed = write(scratch.address(room), room, out);
    if (needed > room) write(scratch.address(withinLimit(needed)), needed, out);
  });
}

export function concatenated(columns: readonly Texts[]): Texts {
  const spans = columns.map((column) => column.spans());
  withinLimit(spans.reduce((sum, column) => sum + totalLength(column), 0));
  const glue = Array.from({ length: columns.length + 1 }, () => new Uint8Array(0));
  return Texts.ofSpans(join(spans, glue).spans);
}

function withinLimit(bytes: number): number {
  if (bytes <= MAX_BYTES) return bytes;
  throw dataError({ reason: 'a text function makes more than the limit of 512 MiB from one batch of rows' });
}
