import { taken } from '../../base/arrays.js';
import { DAY, Grain, NO_ZONE, WHOLE_DAY, type Moment } from '../../scalars/dates.js';
import { lastDayOf } from '../../scalars/period-labels.js';

/** A column of moments. A missing one has a `clock` of NaN. */
export class Dates {
  readonly type = 'date';

  constructor(
    readonly clocks: Float64Array,
    readonly nanos: Int32Array,
    readonly offsets: Int32Array,
    /** A `Grain` for each row; absent if none was read from the label of a period. */
    public grains?: Uint8Array,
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
    if (this.isMissing(row)) return null;
    const moment = { clock: this.clocks[row], nanos: this.nanos[row], offset: this.offsets[row] };
    return this.grains?.[row] ? { ...moment, grain: this.grainAt(row) } : moment;
  }

  grainAt(row: number): Grain {
    return this.grains ? (this.grains[row] as Grain) : Grain.Second;
  }

  set(row: number, moment: Moment | null): void {
    this.clocks[row] = moment?.clock ?? NaN;
    this.nanos[row] = moment?.nanos ?? 0;
    this.offsets[row] = moment?.offset ?? NO_ZONE;
    if (moment?.grain) this.grains ??= new Uint8Array(this.length);
    if (this.grains) this.grains[row] = moment?.grain ?? Grain.Second;
  }

  take(rows: Int32Array): Dates {
    const { clocks, nanos, offsets, grains } = this;
    return new Dates(taken(clocks, rows), taken(nanos, rows), taken(offsets, rows), grains && taken(grains, rows));
  }

  /** Whole seconds from a row of `other` to the same row here: between instants if both have a zone. */
  private secondsSince(other: Dates, row: number): number {
    const gap = this.clocks[row] - other.clocks[row];
    const haveZones = this.offsets[row] < NO_ZONE && other.offsets[row] < NO_ZONE;
    return haveZones ? gap - this.offsets[row] + other.offsets[row] : gap;
  }

  private daysSince(other: Dates, row: number): number {
    return Math.floor(this.clocks[row] / DAY) - Math.floor(other.clocks[row] / DAY);
  }

  /** Orders one row of two columns; NaN if either is missing. A whole day or longer period equals any time in it. */
  compare(other: Dates, row: number): number {
    if (this.offsets[row] === WHOLE_DAY || other.offsets[row] === WHOLE_DAY) {
      const days = this.daysSince(other, row);
      if (!this.grains && !other.grains) return days;
      const [earlier, later] = days < 0 ? [this, other] : [other, this];
      return later.clocks[row] < (lastDayOf(earlier.clocks[row], earlier.grainAt(row)) + 1) * DAY ? 0 : days;
    }
    return this.secondsSince(other, row) + (this.nanos[row] - other.nanos[row]) / 1e9;
  }
}
