// Growing arrays in the kernel's memory, where its loops can work on them in place.
import { doublesAt, integersAt, kernel } from './instance.js';

const NO_DOUBLES = doublesAt(0, 0);

export class KeptDoubles {
  array: Float64Array = NO_DOUBLES;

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
    this.array = NO_DOUBLES;
  }
}

/** New items are zero. */
export class KeptIntegers {
  array: Int32Array = integersAt(0, 0);
  private readonly room = new KeptDoubles();

  grow(length: number): Int32Array {
    if (length <= this.array.length) return this.array;
    const room = this.room.grow(Math.ceil(length / 2));
    return (this.array = integersAt(room.byteOffset, room.length * 2));
  }

  free(): void {
    this.room.free();
    this.array = integersAt(0, 0);
  }
}
