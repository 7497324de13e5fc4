// Units and offsets that expressions over groups have read past. Each thread sees only some, so all are judged here.
import { dataError } from '../../base/errors.js';
import type { Unit } from '../../columns/vector.js';

/** For each text that is read, its units by their forms. */
export type UnitsSeen = Map<string, Map<string, Unit>>;

/** Currencies are let be, since keys such as `$5` and `€3` may only be sorted. */
export function noteUnit(seen: UnitsSeen, unit: Unit): void {
  if (!unit.kind) return;
  const subject = `${unit.kind} ${unit.column}`;
  if (!seen.has(subject)) seen.set(subject, new Map());
  seen.get(subject)!.set(unit.currency, unit);
}

/** It names the same two however the groups were shared out. */
export function refuseUnlikeUnits(all: readonly UnitsSeen[]): void {
  const seen: UnitsSeen = new Map();
  for (const own of all) for (const units of own.values()) units.forEach((unit) => noteUnit(seen, unit));
  const subject = [...seen.keys()].sort().find((each) => seen.get(each)!.size > 1);
  if (subject === undefined) return;
  const units = seen.get(subject)!;
  const forms = [...units.keys()].sort().slice(0, 2);
  const pair = forms.map((form) => form || 'no unit').join(' and ');
  throw dataError(
    units.get(forms[0])!.kind === 'offset'
      ? { reason: `in the result, several offsets: ${pair}`, hint: '--tz puts the times on one clock' }
      : {
          reason: `in the result, unlike units: ${pair}`,
          hint: '--where picks the rows of one unit; duration(x) and bytes(x) convert theirs',
        },
  );
}
