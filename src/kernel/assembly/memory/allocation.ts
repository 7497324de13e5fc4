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
  for (let at = start; at < start + (count << 3); at += 8) store<f64>(at, value);
}

export function release(address: usize): void {
  heap.free(address);
}
