// Finds the parts of a footer, in Thrift's compact protocol, without decoding them. Each function gives an address
// beyond `end` where the bytes are not sound.
import { byteAt } from '../memory/bytes';
import { itemAt } from '../selection/selection';

const enum Wire {
  Stop,
  True,
  False,
  Byte,
  Short,
  Integer,
  Long,
  Double,
  Binary,
  List,
  Set,
  Map,
  Struct,
}

const DEEPEST = 32;
/** A list of this length or more has its length after its first byte. */
// @shared
export const LONG_LIST: usize = 15;
const CHUNK_METADATA = 3;
const METADATA_CODEC = 4;

/** What `afterVarint` has last read. */
let varint: usize = 0;

/** Where the struct at `at` has the value of this field. */
export function findField(at: usize, end: usize, id: i32): usize {
  let current = 0;
  while (at < end && (byteAt(at) & 15) != Wire.Stop) {
    const header = byteAt(at++);
    if (header >> 4 == 0) at = afterVarint(at, end);
    current = header >> 4 == 0 ? i32(varint >> 1) : current + (header >> 4);
    if (current == id) return at;
    at = afterValue(at, end, header & 15, 0);
  }
  return end + 1;
}

/** Writes where each of so many structs starts, and returns where they end. The first may be the rest of one. */
export function listStructs(at: usize, end: usize, count: usize, starts: usize): usize {
  for (let index: usize = 0; index < count; index++) {
    store<usize>(starts + (index << 2), at);
    at = afterStruct(at, end, 0);
  }
  return at;
}

/** A bit for the number of each codec that these column chunks have. */
export function codecsOfChunks(starts: usize, count: usize, end: usize): u32 {
  let codecs: u32 = 0;
  for (let index: usize = 0; index < count; index++) {
    const at = findField(findField(itemAt(starts, index), end, CHUNK_METADATA), end, METADATA_CODEC);
    if (at < end) codecs |= 1 << (byteAt(at) >> 1);
  }
  return codecs;
}

function afterStruct(at: usize, end: usize, depth: i32): usize {
  while (at < end) {
    const header = byteAt(at++);
    if ((header & 15) == Wire.Stop) return at;
    at = afterValue(header >> 4 == 0 ? afterVarint(at, end) : at, end, header & 15, depth);
  }
  return end + 1;
}

function afterValue(at: usize, end: usize, type: Wire, depth: i32): usize {
  if (at > end || depth > DEEPEST) return end + 1;
  if (type <= Wire.False) return at;
  if (type == Wire.Byte) return at + 1;
  if (type <= Wire.Long) return afterVarint(at, end);
  if (type == Wire.Double) return at + 8;
  if (type == Wire.Binary) return afterBinary(afterVarint(at, end), end);
  if (type == Wire.List) return afterList(at, end, depth + 1);
  return type == Wire.Struct ? afterStruct(at, end, depth + 1) : end + 1;
}

function afterBinary(at: usize, end: usize): usize {
  return at <= end && varint <= end - at ? at + varint : end + 1;
}

function afterList(at: usize, end: usize, depth: i32): usize {
  const header = byteAt(at++);
  if (usize(header >> 4) == LONG_LIST) at = afterVarint(at, end);
  // In a list a truth takes a byte.
  const type = max<i32>(header & 15, Wire.Byte);
  for (let left = usize(header >> 4) == LONG_LIST ? varint : usize(header >> 4); left > 0 && at <= end; left--)
    at = afterValue(at, end, type, depth);
  return at;
}

function afterVarint(at: usize, end: usize): usize {
  varint = 0;
  for (let shift: usize = 0; at < end; shift += 7) {
    const byte = byteAt(at++);
    varint |= usize(byte & 127) << shift;
    if (byte < 128) return at;
  }
  return end + 1;
}
