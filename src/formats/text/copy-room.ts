import { kernel } from '../../kernel/instance.js';

/** A shorter scan stays in the processor's cache as it is. A longer one gains by copying the cells that are wanted. */
export const LEAST_COPIED_BYTES = 1.25 * 2 ** 20;

/** Where a scanner copies cells to. It lasts from scan to scan, and its contents do not. */
export class CopyRoom {
  private address = 0;
  private size = 0;

  reserve(size: number): number {
    if (size <= this.size) return this.address;
    this.free();
    this.size = Math.ceil(1.25 * size);
    return (this.address = kernel.allocate(this.size));
  }

  free(): void {
    if (this.size > 0) kernel.release(this.address);
    this.address = this.size = 0;
  }
}
