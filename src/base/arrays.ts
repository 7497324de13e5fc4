type NumberArray = Float64Array | Int32Array | Uint8Array;

/** Returns `array`, or a copy with room for `length` items in which the new ones are `fill`. */
export function grown<T extends NumberArray>(array: T, length: number, fill = 0): T {
  if (length <= array.length) return array;
  const Type = array.constructor as new (length: number) => T;
  const larger = new Type(Math.max(length, array.length * 2));
  larger.set(array);
  if (fill !== 0) larger.fill(fill, array.length);
  return larger;
}

/** The items of `array` at `indexes`. */
export function taken<T extends NumberArray>(array: T, indexes: Int32Array): T {
  const Type = array.constructor as new (length: number) => T;
  const result = new Type(indexes.length);
  for (let i = 0; i < indexes.length; i++) result[i] = array[indexes[i]];
  return result;
}

const { fill } = Buffer.prototype as { fill: (this: Uint8Array, source: Uint8Array) => void };

/** As `target.set(source, index)`. On shared memory that goes a word or a byte at a time, where `fill` is a memcpy. */
export function copyInto(target: NumberArray, source: ArrayBufferView, index = 0): void {
  const { buffer, byteOffset, byteLength } = source;
  if (byteLength === 0) return;
  const start = target.byteOffset + index * target.BYTES_PER_ELEMENT;
  // Making a Buffer takes far longer than making a plain view, which its `fill` takes as well.
  fill.call(new Uint8Array(target.buffer, start, byteLength), new Uint8Array(buffer, byteOffset, byteLength));
}

/** Cuts a list into runs that each weigh about `least` or more, but for the last. */
export function inGroups<T>(items: readonly T[], weightOf: (item: T) => number, least: number): T[][] {
  const groups: T[][] = [];
  let filled = Infinity;
  for (const item of items) {
    if (filled >= least) {
      groups.push([]);
      filled = 0;
    }
    groups[groups.length - 1].push(item);
    filled += weightOf(item);
  }
  return groups;
}

/** Adds an item to the list of its key. */
export function pushUnder<K, T>(lists: Map<K, T[]>, key: K, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
