import { CASTS, CONVERSIONS } from './casts.js';
import { COMPARISONS, EXTREMES } from './comparisons.js';
import type { Operation, QueryFunction } from './contract.js';
import { DATES } from './dates.js';
import { DAY_GUARDS } from './day-guards.js';
import { ELEMENTARY } from './elementary.js';
import { EPOCHS } from './epochs.js';
import { GUARDS } from './guards.js';
import { ITEMS } from './items.js';
import { CHOICES, LOGIC } from './logic.js';
import { ARITHMETIC, MATH } from './math.js';
import { AMONG } from './membership.js';
import { NATURAL_PLACE } from './natural-order.js';
import { PERIODS, TIME_BIN, WEEKDAY_RANK } from './periods.js';
import { MATCH, REGEXES } from './regexes.js';
import { AS_LABEL, CLOCK_RANK, IN_CLOCK_ORDER, WITH_OFFSET } from './repeated-hours.js';
import { TEXT, ZERO_IF_EMPTIED } from './text.js';
import { IN_ZONE } from './zones.js';

/** What a query can call, in the order of the help and the reference. */
export const FUNCTIONS: ReadonlyMap<string, QueryFunction> = new Map(
  [CHOICES, EXTREMES, MATH, ELEMENTARY, TEXT, REGEXES, CONVERSIONS, PERIODS, DATES, EPOCHS].flatMap((family) =>
    Object.entries(family),
  ),
);

const INTERNAL = {
  '~': MATCH,
  in: AMONG,
  'in zone': IN_ZONE,
  'with offset': WITH_OFFSET,
  'in clock order': IN_CLOCK_ORDER,
  'as label': AS_LABEL,
  'time bin': TIME_BIN,
  'weekday rank': WEEKDAY_RANK,
  'clock rank': CLOCK_RANK,
  'to zero if emptied': ZERO_IF_EMPTIED,
  'natural place': NATURAL_PLACE,
};

/** What a bound expression can call: the functions, the operators, and what the binder puts in by itself. */
export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  [
    ...FUNCTIONS,
    ...[ARITHMETIC, COMPARISONS, LOGIC, CASTS, GUARDS, DAY_GUARDS, ITEMS, INTERNAL].flatMap((family) =>
      Object.entries(family),
    ),
  ].filter((entry): entry is [string, Operation] => entry[1].create !== undefined),
);
