import { doublesAt, kernel } from './instance.js';

/** A growing array of doubles in the kernel's memory, where its loops can work on it in place. */
export class KeptDoubles {
  array: Float64Array = doublesAt(0, 0);

  /** New items are `fill`. */
  constructor(private readonly fill = 0) {}

  grow(length: number): Float64Array {
    const old = this.array;
    if (length <= old.length) return old;
    const capacity = Math.max(length, 2 * old.length);
    const address = old.length > 0 ? kernel.reallocate(old.byteOffset, capacity * 8) : kernel.allocate(capacity * 8);
    this.array = doublesAt(address, capacity);
    // Filling shared memory from JavaScript goes an item at a time.
    kernel.fillDoubles(address + old.length * 8, capacity - old.length, this.fill);
    return this.array;
  }

  free(): void {
    if (this.array.length > 0) kernel.release(this.array.byteOffset);
    this.array = doublesAt(0, 0);
  }
}
