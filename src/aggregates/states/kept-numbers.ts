import { copyInto } from '../../base/arrays.js';
import { Numbers } from '../../columns/numbers/numbers.js';
import { KeptDoubles } from '../../kernel/kept.js';

/** A number for each key, at first missing, whose units the kernel can change in place. */
export class KeptNumbers {
  readonly numbers = Numbers.missing(0);
  private readonly room = new KeptDoubles(NaN);

  get address(): number {
    return this.room.array.byteOffset;
  }

  grow(keyCount: number): void {
    this.numbers.units = this.room.grow(keyCount);
  }

  /** Brings these numbers and `others` to one scale, and returns the others. */
  align(others: Numbers): Numbers {
    const { numbers, room } = this;
    const aligned = numbers.align(others);
    if (numbers.units !== room.array) copyInto(room.array, numbers.units);
    numbers.units = room.array;
    return aligned;
  }

  free(): void {
    this.room.free();
  }
}
