import { taken } from '../base/arrays.js';
import { MAX_UNITS } from '../kernel/bindings.generated.js';
import { DAY, exactSeconds, NO_ZONE, WHOLE_DAY, type Moment } from '../scalars/dates.js';
import { Numbers } from './numbers.js';

/** A column of moments. A missing one has a `clock` of NaN. */
export class Dates {
  readonly type = 'date';

  constructor(
    readonly clocks: Float64Array,
    readonly nanos: Int32Array,
    readonly offsets: Int32Array,
  ) {}

  static from(length: number, momentAt: (row: number) => Moment | null): Dates {
    const dates = new Dates(new Float64Array(length), new Int32Array(length), new Int32Array(length));
    for (let row = 0; row < length; row++) dates.set(row, momentAt(row));
    return dates;
  }

  get length(): number {
    return this.clocks.length;
  }

  isMissing(row: number): boolean {
    return Number.isNaN(this.clocks[row]);
  }

  at(row: number): Moment | null {
    return this.isMissing(row) ? null : { clock: this.clocks[row], nanos: this.nanos[row], offset: this.offsets[row] };
  }

  set(row: number, moment: Moment | null): void {
    this.clocks[row] = moment?.clock ?? NaN;
    this.nanos[row] = moment?.nanos ?? 0;
    this.offsets[row] = moment?.offset ?? NO_ZONE;
  }

  take(rows: Int32Array): Dates {
    return new Dates(taken(this.clocks, rows), taken(this.nanos, rows), taken(this.offsets, rows));
  }

  /** A view of the first rows. */
  first(length: number): Dates {
    return new Dates(this.clocks.subarray(0, length), this.nanos.subarray(0, length), this.offsets.subarray(0, length));
  }

  /** Whole seconds from a row of `other` to the same row here: between instants if both have a zone. */
  secondsSince(other: Dates, row: number): number {
    const gap = this.clocks[row] - other.clocks[row];
    const haveZones = this.offsets[row] < NO_ZONE && other.offsets[row] < NO_ZONE;
    return haveZones ? gap - this.offsets[row] + other.offsets[row] : gap;
  }

  /** Orders one row of two columns; NaN if either is missing. A whole day equals any time in it. */
  compare(other: Dates, row: number): number {
    if (this.offsets[row] === WHOLE_DAY || other.offsets[row] === WHOLE_DAY) {
      return Math.floor(this.clocks[row] / DAY) - Math.floor(other.clocks[row] / DAY);
    }
    return this.secondsSince(other, row) + (this.nanos[row] - other.nanos[row]) / 1e9;
  }

  /** Seconds since 1970, for ranking. A time with no zone counts as UTC. */
  instants(): Numbers {
    const instants = Numbers.missing(this.length, 6);
    for (let row = 0; row < this.length; row++) {
      const seconds = this.clocks[row] - (this.offsets[row] < NO_ZONE ? this.offsets[row] : 0);
      if (Number.isNaN(seconds)) continue;
      const nanos = this.nanos[row];
      const micros = seconds * 1e6 + nanos / 1000;
      if (nanos % 1000 === 0 && Math.abs(micros) <= MAX_UNITS) instants.units[row] = micros;
      else instants.set(row, exactSeconds(seconds, nanos));
    }
    return instants;
  }
}
