// The texts of values that are neither numbers nor dates to the kernel.
import { EPOCH_DAY } from '../../kernel/bindings.generated.js';
import { DAY, isoText, NO_ZONE } from '../../scalars/dates.js';

/** A time of day. Some writers store lengths of time so, which may be negative or pass 24 hours. */
export function clockText(bytes: Buffer, ticksPerSecond: number): string {
  return clockOfTicks(ticksIn(bytes), ticksPerSecond);
}

function ticksIn(bytes: Buffer): bigint {
  return bytes.length === 4 ? BigInt(bytes.readInt32LE()) : bytes.readBigInt64LE();
}

function clockOfTicks(ticks: bigint, ticksPerSecond: number): string {
  const size = ticks < 0n ? -ticks : ticks;
  const seconds = Number(size / BigInt(ticksPerSecond));
  const nanos = Number(size % BigInt(ticksPerSecond)) * (1e9 / ticksPerSecond);
  const hours = String(Math.floor(seconds / 3600)).padStart(2, '0');
  const rest = isoText({ clock: seconds % DAY, nanos, offset: NO_ZONE }).slice('1970-01-01T00'.length);
  return `${ticks < 0n ? '-' : ''}${hours}${rest}`;
}

/** A date or a timestamp outside the years 0 to 9999. Writers take the farthest for an infinity. */
export function farMomentText(bytes: Buffer, ticksPerSecond: number, isUtc: boolean): string {
  const perDay = bytes.length === 4 ? 1n : BigInt(DAY * ticksPerSecond);
  const ticks = ticksIn(bytes) + (bytes.length === 12 ? BigInt(bytes.readInt32LE(8) - EPOCH_DAY) * perDay : 0n);
  const ofDay = ((ticks % perDay) + perDay) % perDay;
  const midnight = new Date(Number((ticks - ofDay) / perDay) * DAY * 1000);
  if (Number.isNaN(midnight.getTime())) return ticks < 0n ? '-infinity' : 'infinity';
  const [day] = midnight.toISOString().split('T');
  return bytes.length === 4 ? day : `${day}T${clockOfTicks(ofDay, ticksPerSecond)}${isUtc ? 'Z' : ''}`;
}

/** In ISO 8601. Without months, it is a duration. */
export function intervalText(bytes: Buffer): string {
  const [months, days, millis] = [0, 4, 8].map((offset) => bytes.readUInt32LE(offset));
  return `P${months > 0 ? `${months}M` : ''}${days}DT${millis / 1000}S`;
}

/** The fewest digits that are nearer to a 16-bit float than to its neighbours. NaN is missing. */
export function shortestHalf(value: number): string {
  if (Number.isNaN(value)) return '';
  if (value === 0 || !Number.isFinite(value)) return String(value);
  const step = 2 ** Math.max(Math.floor(Math.log2(Math.abs(value))) - 10, -24);
  // Below a power of two the neighbour is nearer.
  const reach = Number.isInteger(Math.log2(Math.abs(value))) ? step / 4 : step / 2;
  for (let digits = 1; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.abs(rounded - value) < reach) return String(rounded);
  }
}
