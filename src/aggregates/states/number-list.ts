import { copyInto } from '../../base/arrays.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { withWideLimbsIn } from '../../columns/numbers/packing.js';
import { putNumbers } from '../../columns/rows/selection.js';
import { Holding } from '../../kernel/holding.js';
import { canSpare } from '../../kernel/instance.js';
import { KeptNumbers } from './kept-numbers.js';

/** All of a thread's lists together have no more numbers than this in the kernel. */
const MOST_KEPT = 2 ** 21;
let keptInAll = 0;

/**
 * Numbers that are added to the end. A short list lies in the kernel's memory, which is used again from table to table. One
 * that would pass the thread's share of that moves out for good.
 */
export class NumberList {
  length = 0;
  private kept?: KeptNumbers = new KeptNumbers();
  /** It has room beyond `length`. */
  readonly numbers = this.kept!.numbers;
  private readonly wideLimbs = new Holding();

  get bytes(): number {
    return this.length * this.numbers.bytesPerRow + this.wideLimbs.bytes;
  }

  append(given: Numbers): void {
    const keepsWide = canSpare(4 * given.widest * given.length);
    const added = keepsWide ? withWideLimbsIn(given, (size) => this.wideLimbs.allocate(size)) : given;
    if (this.kept && keptInAll + added.length > MOST_KEPT) this.moveOut();
    this.kept?.growFor(this.length + added.length, added);
    putNumbers(this.numbers, this.length, this.kept?.align(added) ?? added, keepsWide);
    this.length += added.length;
    if (this.kept) keptInAll += added.length;
  }

  free(): void {
    this.leaveKernel();
    this.wideLimbs.free();
  }

  private moveOut(): void {
    const { units, limbs } = this.numbers.first(this.length);
    copyInto((this.numbers.units = new Float64Array(units.length)), units);
    copyInto((this.numbers.limbs = new Int32Array(limbs.length)), limbs);
    this.leaveKernel();
  }

  private leaveKernel(): void {
    if (this.kept) keptInAll -= this.length;
    this.kept?.free();
    this.kept = undefined;
  }
}
