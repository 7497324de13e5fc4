// Seeded draws for tests that need many thousands of cells, which arbitraries are too slow to make.
import fc from 'fast-check';
import { holds } from '../support/generators.js';

export class Dice {
  constructor(private state) {}

  below(count) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % count;
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  list(length, itemAt) {
    return Array.from({ length }, (_, index) => itemAt(index));
  }

  /** Often a run of nines or zeros, since those are where carries and limits lie. */
  digits(length) {
    const alphabet = this.pick(['0123456789', '0123456789', '9', '09', '0001']);
    return this.list(length, () => this.pick(alphabet)).join('');
  }

  /** The text with one character dropped, added or replaced. */
  damaged(text, characters) {
    const at = this.below(text.length + 1);
    return text.slice(0, at) + (this.oneIn(3) ? '' : this.pick(characters)) + text.slice(at + this.below(2));
  }
}

/** Runs `check` with so many differently seeded dice. */
export const rolls = (runs, check) => holds(runs, fc.noBias(fc.integer()), (seed) => check(new Dice(seed)));
