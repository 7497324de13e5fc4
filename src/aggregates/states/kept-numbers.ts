import { copyInto } from '../../base/arrays.js';
import { LIMB_STRIDE, LONG_LIMBS, Numbers } from '../../columns/numbers/numbers.js';
import { operand } from '../../columns/numbers/results.js';
import { viewAtScale } from '../../columns/numbers/scaling.js';
import { kernel } from '../../kernel/instance.js';
import { KeptDoubles, KeptIntegers } from '../../kernel/kept.js';
import { withScratch } from '../../kernel/scratch.js';

/** A number for each key, at first missing, which the kernel can change in place. */
export class KeptNumbers {
  readonly numbers = Numbers.missing(0);
  private readonly room = new KeptDoubles(NaN);
  private readonly limbRoom = new KeptIntegers();
  /** See assembly/states/kept-numbers.ts. */
  private readonly wideRooms = new KeptIntegers();

  get bytesPerKey(): number {
    const { bytesPerRow, widest } = this.numbers;
    return bytesPerRow + (widest > LONG_LIMBS ? 4 * widest + 16 : 0);
  }

  /** Of the units. */
  get address(): number {
    return this.room.array.byteOffset;
  }

  /** The column as the kernel takes it, with room for any row of `others`. */
  operandFor(others: Numbers): number {
    const { numbers } = this;
    if (!others.isShort) this.keepLimbs();
    numbers.widest = Math.max(numbers.widest, others.widest);
    return operand(numbers, numbers.widest > LONG_LIMBS ? this.wideRooms.grow(numbers.length).byteOffset : 0);
  }

  /** For a row that the kernel could not judge. */
  keep(id: number, others: Numbers, row: number): void {
    this.numbers.decimals.delete(id);
    this.numbers.copy(id, others, row);
  }

  grow(keyCount: number): void {
    this.numbers.units = this.room.grow(keyCount);
    if (this.numbers.limbs.length > 0) this.keepLimbs();
  }

  /** As `grow`, with room for any row of `others`. */
  growFor(length: number, others: Numbers): void {
    this.grow(length);
    if (!others.isShort) this.keepLimbs();
  }

  /** Brings these numbers and `others` to one scale, and returns the others. */
  align(others: Numbers): Numbers {
    const { numbers, room } = this;
    if (others.scale <= numbers.scale) return viewAtScale(others, numbers.scale);
    withScratch(() => {
      const { units, limbs, scale } = viewAtScale(numbers, others.scale);
      copyInto(room.array, units);
      Object.assign(numbers, { limbs, scale });
    });
    if (numbers.limbs.length > 0) this.keepLimbs();
    return others;
  }

  free(): void {
    this.room.free();
    this.limbRoom.free();
    kernel.freeWideLimbs(this.wideRooms.array.byteOffset, this.wideRooms.array.length);
    this.wideRooms.free();
  }

  /** A column makes its limbs outside the kernel when it first needs some, and when its scale changes. */
  private keepLimbs(): void {
    const { numbers, limbRoom } = this;
    const isKept = numbers.limbs === limbRoom.array;
    const limbs = limbRoom.grow(numbers.length * LIMB_STRIDE);
    if (!isKept) copyInto(limbs, numbers.limbs.subarray(0, limbs.length));
    numbers.limbs = limbs;
  }
}
