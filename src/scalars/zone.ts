import { DAY } from './dates.js';
import { usageError } from '../base/errors.js';

/** A time zone, from the rules that Node's `Intl` carries. */
export class Zone {
  private readonly format: Intl.DateTimeFormat;
  private readonly offsets = new Map<number, number>();

  constructor(name: string) {
    try {
      this.format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' });
    } catch {
      throw usageError(`unknown time zone "${name}"`, '--tz takes a name such as UTC or Europe/Berlin');
    }
  }

  /** Asking `Intl` is slow, so it is asked about the ends of ever shorter spans until they agree. */
  offsetAt(instant: number): number {
    for (const span of [DAY, 900]) {
      const start = Math.floor(instant / span) * span;
      const offset = this.lookUp(start);
      if (offset === this.lookUp(start + span - 1)) return offset;
    }
    return this.lookUp(instant);
  }

  private lookUp(instant: number): number {
    let offset = this.offsets.get(instant);
    if (offset === undefined) {
      const text = this.format.format(instant * 1000);
      const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(text) ?? [];
      offset = (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
      this.offsets.set(instant, offset);
    }
    return offset;
  }
}
