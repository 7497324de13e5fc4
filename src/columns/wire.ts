// The serialised form that threads, spill files, saved states and Spark share; docs/state-format.md specifies it.
// It is a run of sections, each an 8-byte length and then that many bytes, padded to a multiple of 8.
import { copyInto } from '../base/arrays.js';
import type { Numbers } from './numbers/numbers.js';
import { packNumbers, unpackNumbers, type Packed } from './numbers/packing.js';

const padded = (length: number): number => Math.ceil(length / 8) * 8;

export class WireWriter {
  private readonly sections: (ArrayBufferView | WireWriter)[] = [];

  get byteLength(): number {
    return this.sections.reduce((sum, section) => sum + 8 + padded(section.byteLength), 0);
  }

  /** The array is not copied until `finish`. */
  array(values: ArrayBufferView): void {
    this.sections.push(values);
  }

  /** Opens a section that is itself made of sections. */
  nested(): WireWriter {
    const inner = new WireWriter();
    this.sections.push(inner);
    return inner;
  }

  json(value: unknown): void {
    this.array(Buffer.from(JSON.stringify(value)));
  }

  numbers(numbers: Numbers): void {
    this.packed(packNumbers(numbers));
  }

  packed({ scale, huge, units, limbs }: Packed<ArrayBufferView, ArrayBufferView>): void {
    this.json([scale, ...huge]);
    this.sections.push(units, limbs);
  }

  /** A buffer of its own, which can be moved to another thread. */
  finish(): Uint8Array<ArrayBuffer> {
    const result = Buffer.allocUnsafeSlow(this.byteLength);
    this.copyTo(result, new Float64Array(result.buffer), 0);
    return result;
  }

  /** `words` is the same memory as `target`, which is not zeroed: every byte must be written. */
  private copyTo(target: Buffer, words: Float64Array, offset: number): void {
    for (const section of this.sections) {
      const size = section.byteLength;
      words[offset / 8] = words[(offset + padded(size)) / 8] = 0;
      target.writeUIntLE(size, offset, 6);
      if (section instanceof WireWriter) section.copyTo(target, words, offset + 8);
      else copyInto(target, section, offset + 8);
      offset += 8 + padded(size);
    }
  }
}

export class WireReader {
  private offset = 0;
  private readonly view: DataView;

  /** `source` starts at a multiple of 8 in its buffer. What is read from it are views, but for numbers, which may be in scratch memory. */
  constructor(private readonly source: Uint8Array) {
    this.view = new DataView(source.buffer, source.byteOffset, source.length);
  }

  get isAtEnd(): boolean {
    return this.offset >= this.view.byteLength;
  }

  bytes(): Uint8Array {
    return this.next(Uint8Array);
  }

  /** Another reader of the same sections, from their start. */
  copy(): WireReader {
    return new WireReader(this.source);
  }

  /** All the sections that are left, each of which is made of sections. */
  allNested(): WireReader[] {
    const readers: WireReader[] = [];
    while (!this.isAtEnd) readers.push(new WireReader(this.bytes()));
    return readers;
  }

  doubles(): Float64Array {
    return this.next(Float64Array);
  }

  integers(): Int32Array {
    return this.next(Int32Array);
  }

  json<T>(): T {
    return JSON.parse(Buffer.from(this.bytes()).toString()) as T;
  }

  numbers(): Numbers {
    const [scale, ...huge] = this.json<[number, ...string[]]>();
    return unpackNumbers({ scale, huge, units: this.doubles(), limbs: this.integers() });
  }

  private next<T>(Type: {
    new (buffer: ArrayBufferLike, start: number, length: number): T;
    BYTES_PER_ELEMENT: number;
  }): T {
    const { view, offset } = this;
    const size = view.getUint32(offset, true) + view.getUint16(offset + 4, true) * 2 ** 32;
    this.offset += 8 + padded(size);
    if (this.offset > view.byteLength) throw new RangeError('a section runs past the end of its piece');
    return new Type(view.buffer, view.byteOffset + offset + 8, size / Type.BYTES_PER_ELEMENT);
  }
}
