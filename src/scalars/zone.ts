import { usageError } from '../base/errors.js';
import { DAY, HOUR, NO_ZONE, type Moment } from './dates.js';

const HINT = '--tz takes UTC, an offset such as +05:30, or a place such as Europe/London';
const FIXED = /^(?=.)(?:UTC|GMT|Z$)?(?:([+-])([01]?\d|2[0-3])(?::?([0-5]\d))?)?$/i;
const RECENT_DAYS = 2 ** 14;

/** An abbreviation is no zone: Node takes BST for Bangladesh and IST for India, and EST never has summer time. */
export function checkZone(name: string): void {
  if (/^[a-z]{2,3}t$/i.test(name) && !FIXED.test(name))
    throw usageError(`"${name}" is an abbreviation, which may stand for several zones`, HINT);
  new Zone(name);
}

/** A fixed offset, or a place with the rules that Node's `Intl` carries. Offsets are in seconds east of UTC. */
export class Zone {
  private readonly lookUp: (instant: number) => number;
  private readonly midnights = new Map<number, number>();
  private readonly changes = new Map<number, number>();
  // For a day that was lately asked about: its offset, if neither it nor the day before has a change.
  private readonly steadyDays = new Float64Array(RECENT_DAYS).fill(NaN);
  private readonly steadyOffsets = new Int32Array(RECENT_DAYS);

  constructor(name: string) {
    const fixed = FIXED.exec(name);
    this.lookUp = fixed ? () => secondsOf(fixed) : rulesOf(name);
  }

  offsetAt(instant: number): number {
    const day = Math.floor(instant / DAY);
    if (this.isSteady(day)) return this.steadyOffsets[day & (RECENT_DAYS - 1)];
    return this.offsetAtStart(instant < this.changeIn(day) ? day : day + 1);
  }

  /** A moment that has an offset, on this zone's clock. Any other stays as written. */
  moved(moment: Moment): Moment {
    if (moment.offset >= NO_ZONE) return moment;
    const instant = moment.clock - moment.offset;
    const offset = this.offsetAt(instant);
    return { ...moment, clock: instant + offset, offset };
  }

  /** Whether the clock has been put back, and shows at this instant a time that it has shown before. */
  isRepeat(instant: number): boolean {
    if (this.isSteady(Math.floor(instant / DAY))) return false;
    const earlier = this.offsetAt(instant - DAY);
    const setBack = earlier - this.offsetAt(instant);
    return setBack > 0 && this.offsetAt(instant - setBack) === earlier;
  }

  /** The first instant at which the clock shows this time. */
  instantOf(clock: number): number {
    const [before, after] = [this.offsetAt(clock - DAY), this.offsetAt(clock + DAY)];
    return this.offsetAt(clock - before) === before ? clock - before : clock - after;
  }

  private isSteady(day: number): boolean {
    const slot = day & (RECENT_DAYS - 1);
    if (this.steadyDays[slot] === day) return true;
    const offset = this.offsetAtStart(day);
    if (this.offsetAtStart(day - 1) !== offset || this.offsetAtStart(day + 1) !== offset) return false;
    this.steadyDays[slot] = day;
    this.steadyOffsets[slot] = offset;
    return true;
  }

  private offsetAtStart(day: number): number {
    if (!this.midnights.has(day)) this.midnights.set(day, this.lookUp(day * DAY));
    return this.midnights.get(day)!;
  }

  /** The first instant with another offset than the day began with, or the end of the day. */
  private changeIn(day: number): number {
    if (!this.changes.has(day)) {
      let [before, after] = [day * DAY, (day + 1) * DAY];
      while (after - before > 1) {
        const middle = Math.floor((before + after) / 2);
        if (this.lookUp(middle) === this.offsetAtStart(day)) before = middle;
        else after = middle;
      }
      this.changes.set(day, after);
    }
    return this.changes.get(day)!;
  }
}

function rulesOf(place: string): (instant: number) => number {
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone: place, timeZoneName: 'longOffset' });
    return (instant) => secondsOf(/GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(format.format(instant * 1000)) ?? []);
  } catch {
    throw usageError(`unknown time zone "${place}"`, HINT);
  }
}

function secondsOf([, sign, hours = '0', minutes = '0', seconds = '0']: readonly (string | undefined)[]): number {
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * 60 + Number(seconds));
}
