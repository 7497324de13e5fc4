// Puts whole numbers in order, by a stable radix sort from the lowest bits up. An item is a word: the number's distance
// from the least, and below it the row.

const MOST_DIGIT_BITS: u64 = 12;
const PLACES = memory.data(4 << i32(MOST_DIGIT_BITS), 4);

/**
 * Writes the rows, of which there are at least two, in the order of their positions. `room` has 16 bytes for each.
 * It returns false, having done nothing, if they lie too far apart for an item.
 */
export function sortPositions(positions: usize, rows: usize, room: usize, out: usize): bool {
  const size = rows << 3;
  let least = f64x2.splat(load<f64>(positions + size - 8));
  let most = least;
  for (let at = positions; at + 16 <= positions + size; at += 16) {
    least = f64x2.pmin(least, v128.load(at));
    most = f64x2.pmax(most, v128.load(at));
  }
  const first = min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1));
  const bits = 64 - clz(u64(max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)) - first) | 1);
  const rowBits = 64 - clz(u64(rows));
  if (bits + rowBits > 64) return false;

  let items = room;
  for (let row: usize = 0; row < rows; row++)
    store<u64>(items + (row << 3), (u64(i64(load<f64>(positions + (row << 3)) - first)) << rowBits) | row);
  // A digit has no more values than there are rows.
  const widest = min(rowBits, MOST_DIGIT_BITS);
  const passes = (bits + widest - 1) / widest;
  const digitBits = (bits + passes - 1) / passes;
  for (let done: u64 = 0; done < bits; done += digitBits) {
    const spare = items == room ? room + size : room;
    sortByDigit(items, size, rowBits + done, (1 << usize(digitBits)) - 1, spare);
    items = spare;
  }
  const rowMask = u32((u64(1) << rowBits) - 1);
  for (let row: usize = 0; row < rows; row++) store<u32>(out + (row << 2), load<u32>(items + (row << 3)) & rowMask);
  return true;
}

function sortByDigit(items: usize, size: usize, shift: u64, mask: usize, out: usize): void {
  memory.fill(PLACES, 0, (mask + 1) << 2);
  for (let at = items; at < items + size; at += 8) advance(load<u64>(at), shift, mask);
  for (let place = PLACES; place <= PLACES + (mask << 2); place += 4) {
    const taken = load<usize>(place);
    store<usize>(place, out);
    out += taken;
  }
  for (let at = items; at < items + size; at += 8) {
    const item = load<u64>(at);
    store<u64>(advance(item, shift, mask), item);
  }
}

/** Moves the place of an item's digit on by one item, and returns where it was. */
// @inline
function advance(item: u64, shift: u64, mask: usize): usize {
  const place = PLACES + ((usize(item >> shift) & mask) << 2);
  const before = load<usize>(place);
  store<usize>(place, before + 8);
  return before;
}
