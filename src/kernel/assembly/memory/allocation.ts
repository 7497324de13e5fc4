// Memory for TypeScript's buffers and for the kernel's own structures.

export function memoryPages(): i32 {
  return memory.size();
}

export function allocate(size: usize): usize {
  return heap.alloc(size + 64);
}

/** For the kernel's own structures, which need no spare bytes. */
export function allocateZeroed(size: usize): usize {
  const address = heap.alloc(size);
  memory.fill(address, 0, size);
  return address;
}

export function reallocate(address: usize, size: usize): usize {
  return heap.realloc(address, size + 64);
}

export function fillDoubles(start: usize, count: usize, value: f64): void {
  fillBytes(start, count << 3, f64x2.splat(value));
}

export function fillIntegers(start: usize, count: usize, value: i32): void {
  fillBytes(start, count << 2, i32x4.splat(value));
}

/** `size` is a multiple of four. */
// @inline
export function fillBytes(start: usize, size: usize, pattern: v128): void {
  let at = start;
  for (; at + 32 <= start + size; at += 32) {
    v128.store(at, pattern);
    v128.store(at, pattern, 16);
  }
  for (; at + 8 <= start + size; at += 8) v128.store64_lane(at, pattern, 0);
  if (size & 4) v128.store32_lane(at, pattern, 0);
}

export function release(address: usize): void {
  heap.free(address);
}
