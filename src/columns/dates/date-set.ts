import { scratch } from '../../kernel/scratch.js';
import { DAY, Grain, NO_ZONE, WHOLE_DAY, type Moment } from '../../scalars/dates.js';
import { Dates } from './dates.js';
import { MemberSet } from '../member-set.js';
import { FALSE, TRUE, type Truths } from '../truths.js';

type KeyOf = (clock: number, offset: number) => number;

const midnightOf = (clock: number): number => Math.floor(clock / DAY) * DAY;
const instantOf: KeyOf = (clock, offset) => (offset < NO_ZONE ? clock - offset : clock);
/** No clock is this, so that only a whole day meets all the times on it. */
const anyTimeOn = (clock: number): number => midnightOf(clock) + 0.5;
const dayOf: KeyOf = (clock, offset) => (offset === WHOLE_DAY ? anyTimeOn(clock) : midnightOf(clock));

/** A fixed set of dates. Two are equal by their days, clocks or instants, so each member is filed under all three. */
export class DateSet {
  private readonly byKey = new Map<number, Moment[]>();
  private readonly keys: MemberSet;
  private readonly periods = new Map<number, boolean>();
  private readonly areDays: boolean;
  private readonly left = Dates.from(1, () => null);
  private readonly right = Dates.from(1, () => null);

  constructor(private readonly members: Moment[]) {
    for (const member of members) {
      const { clock, offset } = member;
      for (const key of new Set([anyTimeOn(clock), clock, instantOf(clock, offset)])) {
        if (!this.byKey.has(key)) this.byKey.set(key, []);
        this.byKey.get(key)!.push(member);
      }
    }
    this.keys = new MemberSet(Float64Array.from(this.byKey.keys()));
    this.areDays = members.every(({ offset }) => offset === WHOLE_DAY);
  }

  has(dates: Dates): Truths {
    const truths = this.areDays
      ? this.keys.has(keysOf(dates, midnightOf))
      : [dayOf, instantOf, (clock: number) => clock].map((keyOf) => this.hasBy(dates, keyOf)).reduce((a, b) => a.or(b));
    // The label of a week or a longer period spans many days.
    dates.grains?.forEach((grain, row) => {
      if (grain >= Grain.Week) truths.values[row] = this.hasPeriod(dates, row) ? TRUE : FALSE;
    });
    return truths;
  }

  private hasPeriod(dates: Dates, row: number): boolean {
    // It starts at midnight, which leaves room for its grain.
    const key = dates.clocks[row] + dates.grainAt(row);
    if (!this.periods.has(key)) this.periods.set(key, this.equalsAny(dates, row, this.members));
    return this.periods.get(key)!;
  }

  private hasBy(dates: Dates, keyOf: KeyOf): Truths {
    const keys = keysOf(dates, keyOf);
    return this.keys.has(keys).confirmed((row) => this.equalsAny(dates, row, this.byKey.get(keys[row])!));
  }

  private equalsAny(dates: Dates, row: number, candidates: Moment[]): boolean {
    const { left, right } = this;
    left.set(0, dates.at(row));
    return candidates.some((candidate) => {
      right.set(0, candidate);
      return left.compare(right, 0) === 0;
    });
  }
}

function keysOf({ clocks, offsets, length }: Dates, keyOf: KeyOf): Float64Array {
  const keys = scratch.doubles(length);
  for (let row = 0; row < length; row++) keys[row] = keyOf(clocks[row], offsets[row]);
  return keys;
}
