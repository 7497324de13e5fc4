import { Dates } from '../../columns/dates/dates.js';
import { scratch } from '../../kernel/scratch.js';
import { NO_ZONE } from '../../scalars/dates.js';
import { Zone } from '../../scalars/zone.js';
import type { Expr } from '../expr.js';
import { constantAt, type Operation } from './contract.js';

/** Moves each moment that has an offset to the zone's clock. The others stay as written. */
function inZone({ clocks, nanos, offsets, grains, length }: Dates, zone: Zone): Dates {
  const moved = new Dates(scratch.doubles(length), nanos, scratch.integers(length), grains);
  for (let row = 0; row < length; row++) {
    const offset = offsets[row];
    const stays = offset >= NO_ZONE || Number.isNaN(clocks[row]);
    moved.offsets[row] = stays ? offset : zone.offsetAt(clocks[row] - offset);
    moved.clocks[row] = clocks[row] - offset + moved.offsets[row];
  }
  return moved;
}

export const IN_ZONE: Operation = {
  create(site) {
    const zone = new Zone(constantAt(site, 1)!);
    return (args: Dates[]) => inZone(args[0], zone);
  },
};

/** The zone that `--tz` has moved an expression's dates to. */
export function zoneOf(expr: Expr): Zone | undefined {
  if (expr.op !== 'call') return undefined;
  return expr.name === 'in zone' ? new Zone(constantAt({ expr }, 1)!) : expr.args.map(zoneOf).find(Boolean);
}
