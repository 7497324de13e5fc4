// The serialised form that threads, spill files, saved states and Spark share; docs/state-format.md specifies it.
// It is a run of sections, each an 8-byte length and then that many bytes, padded to a multiple of 8.
import { copyInto } from '../base/arrays.js';
import { Decimal } from '../scalars/decimal.js';
import { HUGE, LIMB_STRIDE, LONG, Numbers } from './numbers.js';

const padded = (length: number): number => Math.ceil(length / 8) * 8;

export class WireWriter {
  private readonly sections: (ArrayBufferView | WireWriter)[] = [];

  get byteLength(): number {
    return this.sections.reduce((sum, section) => sum + 8 + padded(section.byteLength), 0);
  }

  /** The array is not copied until `finish`. */
  array(values: Float64Array | Int32Array | Uint8Array): void {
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
    const limbs = new Int32Array(numbers.limbs.length > 0 ? numbers.length * LIMB_STRIDE : 0);
    const huge: string[] = [];
    let filled = 0;
    if (!numbers.isShort) {
      numbers.units.forEach((units, row) => {
        if (units === HUGE) huge.push(numbers.at(row)!.toString());
        if (units !== LONG) return;
        for (let i = 0; i < LIMB_STRIDE; i++) limbs[filled++] = numbers.limbs[row * LIMB_STRIDE + i];
      });
    }
    this.json([numbers.scale, ...huge]);
    this.array(numbers.units);
    this.array(limbs.subarray(0, filled));
  }

  /** A buffer of its own, which can be moved to another thread. */
  finish(): Uint8Array<ArrayBuffer> {
    const result = Buffer.alloc(this.byteLength);
    this.copyTo(result, 0);
    return result;
  }

  private copyTo(target: Buffer, offset: number): void {
    for (const section of this.sections) {
      target.writeUIntLE(section.byteLength, offset, 6);
      if (section instanceof WireWriter) section.copyTo(target, offset + 8);
      else copyInto(target, section, offset + 8);
      offset += 8 + padded(section.byteLength);
    }
  }
}

export class WireReader {
  private offset = 0;

  /** `source` starts at a multiple of 8 in its buffer. What is read from it are views, not copies. */
  constructor(private readonly source: Uint8Array) {}

  bytes(): Buffer {
    const { buffer, byteOffset, length } = this.source;
    const rest = Buffer.from(buffer, byteOffset + this.offset, length - this.offset);
    const size = rest.readUIntLE(0, 6);
    this.offset += 8 + padded(size);
    return rest.subarray(8, 8 + size);
  }

  /** Another reader of the same sections, from their start. */
  copy(): WireReader {
    return new WireReader(this.source);
  }

  /** All the sections that are left, each of which is made of sections. */
  allNested(): WireReader[] {
    const readers: WireReader[] = [];
    while (this.offset < this.source.length) readers.push(new WireReader(this.bytes()));
    return readers;
  }

  doubles(): Float64Array {
    const { buffer, byteOffset, length } = this.bytes();
    return new Float64Array(buffer, byteOffset, length / 8);
  }

  integers(): Int32Array {
    const { buffer, byteOffset, length } = this.bytes();
    return new Int32Array(buffer, byteOffset, length / 4);
  }

  json<T>(): T {
    return JSON.parse(this.bytes().toString()) as T;
  }

  numbers(): Numbers {
    const [scale, ...huge] = this.json<[number, ...string[]]>();
    const numbers = new Numbers(this.doubles(), scale);
    const limbs = this.integers();
    if (limbs.length === 0 && huge.length === 0) return numbers;
    const spread = numbers.reserveLimbs();
    let used = 0;
    numbers.units.forEach((units, row) => {
      if (units === HUGE) numbers.huge.set(row, Decimal.parse(huge[numbers.huge.size]));
      if (units !== LONG) return;
      for (let i = 0; i < LIMB_STRIDE; i++) spread[row * LIMB_STRIDE + i] = limbs[used++];
    });
    return numbers;
  }
}
