// Brings text to NFC. A character and the marks that follow it are a _cluster_, which NFC changes by itself. Text has few
// distinct ones, so TypeScript is asked about each once.
import { canonicalKey } from '../keys/host';
import { allocateZeroed } from '../memory/allocation';
import { byteAt, FIELD_BREAK, setSpan, spanLength, spanStart } from '../memory/bytes';
import { copyOver, firstBytes, isZero } from '../memory/vectors';
import { itemAt } from '../selection/selection';
import { answerFor, pagesOf, startsCluster, TextForm } from './characters';
import { codePointAt, FIRST_COMPOSING, widthOf } from './utf8';

/** A cluster of up to 16 bytes, filled up with zeros, and what it becomes. */
@unmanaged
class Known {
  cluster: v128;
  /** Its last byte is its length. */
  composed: v128;
}

const KNOWN_BITS: u64 = 13;
let known: usize = 0;

/** Composes the `count` listed rows to `text`, and points their spans there. Returns where that text ends. */
export function composeRows(spans: usize, list: usize, count: usize, text: usize): usize {
  for (let i: usize = 0; i < count; i++) {
    const row = itemAt(list, i);
    const start = text;
    text = writeComposed(spanStart(spans, row), spanStart(spans, row) + spanLength(spans, row), text);
    setSpan(spans, row, start, text - start);
  }
  return text;
}

/** It may be several fields. Returns where the result ends. */
export function writeComposed(start: usize, end: usize, out: usize): usize {
  const pages = pagesOf(TextForm.Composed);
  let copied = start;
  let cluster = start;
  for (let at = start; at < end;) {
    if (isAtCluster(at, pages)) {
      cluster = at;
      at += byteAt(at) == FIELD_BREAK ? 1 : widthOf(byteAt(at));
      continue;
    }
    do at = min(at + widthOf(byteAt(at)), end);
    while (at < end && !isAtCluster(at, pages));
    copyOver(out, copied, cluster - copied);
    out = writeCluster(cluster, at - cluster, out + (cluster - copied));
    copied = at;
  }
  copyOver(out, copied, end - copied);
  return out + (end - copied);
}

// @inline
function isAtCluster(at: usize, pages: usize): bool {
  const lead = byteAt(at);
  if (lead < FIRST_COMPOSING || lead == FIELD_BREAK) return true;
  return startsCluster(answerFor(TextForm.Composed, pages, codePointAt(at)));
}

function writeCluster(start: usize, length: usize, out: usize): usize {
  if (length > 16) return writeAsked(start, length, out);
  const cluster = v128.and(v128.load(start), firstBytes(length));
  const entry = entryFor(cluster);
  if (isZero(v128.xor(entry.cluster, cluster))) {
    v128.store(out, entry.composed);
    return out + i8x16.extract_lane_u(entry.composed, 15);
  }
  const size = writeAsked(start, length, out) - out;
  if (size < 16) {
    entry.cluster = cluster;
    entry.composed = i8x16.replace_lane(v128.load(out), 15, i8(size));
  }
  return out + size;
}

// @inline
function entryFor(cluster: v128): Known {
  if (known == 0) known = allocateZeroed(offsetof<Known>() << usize(KNOWN_BITS));
  const folded = u64(i64x2.extract_lane(cluster, 0)) ^ rotl(u64(i64x2.extract_lane(cluster, 1)), 29);
  const index = usize(((folded ^ (folded >> 32)) * 0x9e3779b97f4a7c15) >> (64 - KNOWN_BITS));
  return changetype<Known>(known + index * offsetof<Known>());
}

function writeAsked(start: usize, length: usize, out: usize): usize {
  const span = canonicalKey(start, length, false);
  const size = span == 0 ? length : spanLength(span, 0);
  copyOver(out, span == 0 ? start : spanStart(span, 0), size);
  return out + size;
}
