// In SQL, `date(x)` is the day of `x`. Here it keeps the time, and these refuse the rows in which that would mislead.
import type { Fault } from '../../base/errors.js';
import type { Dates } from '../../columns/dates/dates.js';
import type { Truths } from '../../columns/truths.js';
import type { Vector } from '../../columns/vector.js';
import { DAY } from '../../scalars/dates.js';
import { constantAt, type Operation } from './contract.js';

function keepsTime(name: string): Fault {
  const hint = `day(${name}) drops it, and text(date(${name})) keeps it`;
  return { reason: `date(${name}) keeps the time of day, which counts in this row`, hint, isFatal: true };
}

/** Dates whose distinct values are counted, and how the query spells what they were read from. */
const noTime: Operation = {
  takes: 1,
  create(site) {
    const fault = keepsTime(constantAt(site, 1)!);
    return ([dates]: Dates[], doubts) => {
      const { clocks } = dates;
      for (let row = 0; row < clocks.length; row++)
        if (clocks[row] > Math.floor(clocks[row] / DAY) * DAY) doubts.push({ row, fault });
      return dates;
    };
  },
};

/** A test of equality, its two sides, and the spelling of the first. */
const sameAsDays: Operation = {
  takes: 3,
  create(site) {
    const fault = keepsTime(constantAt(site, 3)!);
    return (args: Vector[], doubts) => {
      const [test, a, b] = args as [Truths, Dates, Dates];
      for (let row = 0; row < test.length; row++) {
        const isOneDay = Math.floor(a.clocks[row] / DAY) === Math.floor(b.clocks[row] / DAY);
        if (isOneDay && a.compare(b, row) !== 0) doubts.push({ row, fault });
      }
      return test;
    };
  },
};

export const DAY_GUARDS: Record<string, Operation> = { 'to no time': noTime, 'to same as days': sameAsDays };
