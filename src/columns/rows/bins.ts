import { BinStruct } from '../../kernel/bindings.generated.js';
import { heap, integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';

const WORDS = BinStruct.bytes / 4;
const [START, CURSOR, FIRST_BYTES] = (['start', 'cursor', 'firstBytes'] as const).map(
  (field) => BinStruct.offsets[field] / 4,
);

/** Some growing runs of bytes in the kernel, to which the items of arrays are dealt. */
export class Bins {
  readonly address: number;
  private readonly words: Int32Array;

  constructor(
    readonly count: number,
    firstBytes: number,
  ) {
    this.address = kernel.allocate(count * BinStruct.bytes);
    this.words = integersAt(this.address, count * WORDS).fill(0);
    for (let bin = 0; bin < count; bin++) this.words[bin * WORDS + FIRST_BYTES] = firstBytes;
  }

  /** `choices` is in the kernel's memory, and has each item's bin. */
  deal(items: Float64Array | Int32Array | Uint8Array, choices: Int32Array): void {
    kernel.dealItems(scratch.place(items), items.BYTES_PER_ELEMENT, choices.length, choices.byteOffset, this.address);
  }

  sizeOf(bin: number): number {
    return this.words[bin * WORDS + CURSOR] - this.words[bin * WORDS + START];
  }

  of(bin: number): Uint8Array {
    return new Uint8Array(heap().buffer, this.words[bin * WORDS + START], this.sizeOf(bin));
  }

  empty(): void {
    kernel.emptyBins(this.address, this.count, false);
  }

  free(): void {
    kernel.emptyBins(this.address, this.count, true);
    kernel.release(this.address);
  }
}
