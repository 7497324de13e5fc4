import { copyInto } from '../base/arrays.js';
import { bytesAt, heap, kernel } from './instance.js';

/** Memory in the kernel that is freed all at once. It is not zeroed. */
export class Holding {
  bytes = 0;
  private readonly addresses: number[] = [];

  allocate(size: number): number {
    this.bytes += size;
    this.addresses.push(kernel.allocate(size));
    return this.addresses[this.addresses.length - 1];
  }

  /** Returns the address of a copy. */
  place(bytes: Uint8Array): number {
    const address = this.allocate(bytes.length);
    copyInto(bytesAt(address, bytes.length), bytes);
    return address;
  }

  words(count: number): Uint32Array {
    const address = this.allocate(4 * count);
    return new Uint32Array(heap().buffer, address, count);
  }

  free(): void {
    this.bytes = 0;
    for (const address of this.addresses.splice(0)) kernel.release(address);
  }
}
