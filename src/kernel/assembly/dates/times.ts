// Reads the time of day in a written date, and its zone.
import { byteAt, COLON, COMMA, isDigit, isLetter, PLUS, POINT, SPACE, spaceAt } from '../memory/bytes';
import { NO_ZONE } from './calendar';
import { addTime, advance, at, end, NO_FIELD, peek, readFraction, readHalf, readOneOrTwoDigits } from './fields';
import { readPair, readZone, setOffset, take } from './fields';

const LETTER_T: u32 = 0x54;
/** The bytes of `at `, the first lowest. */
const AT: u32 = 0x207461;

/** The time after a day, if there is one. */
// @inline
export function readRest(): bool {
  if (at >= end) return true;
  if (take(LETTER_T) || take(LETTER_T | SPACE)) return readTime();
  take(COMMA);
  if (!take(SPACE)) return false;
  while (take(SPACE));
  if ((load<u32>(at) & 0xffffff) == AT) advance(3);
  return readTime();
}

export function readTime(): bool {
  if (!readClock()) return false;
  if (at >= end) return true;
  take(SPACE);
  if (!readZone()) return false;
  if (at >= end || !isDigit(byteAt(at - 1))) return true;
  return take(SPACE) && readZoneName();
}

/** After an offset, mail names the zone in brackets. Go names it bare, and may add a monotonic clock. */
function readZoneName(): bool {
  const isBracketed = take(0x28);
  const name = at;
  while (isLetter(peek()) || (isBracketed && peek() == SPACE)) advance(1);
  if (isBracketed) return at > name && take(0x29);
  if (at - name - 3 > 2) return false;
  if (at >= end) return true;
  if (!(take(SPACE) && take(0x6d) && take(0x3d) && take(PLUS) && isDigit(peek()))) return false;
  while (isDigit(peek()) || peek() == POINT) advance(1);
  return true;
}

// @inline
export function readClock(): bool {
  const hour = readOneOrTwoDigits();
  if (!take(COLON)) return false;
  const minute = readPair();
  let second: u32 = 0;
  if (take(COLON)) {
    second = readPair();
    if ((take(POINT) || take(COMMA)) && !readFraction()) return false;
  }
  const gap = at < end ? spaceAt(at) : 0;
  advance(gap);
  const half = readHalf();
  if (half == NO_FIELD) advance(-gap);
  setOffset(NO_ZONE);
  return addTime(hour, minute, second, half);
}

/** As Oracle writes: `10.05.03.000000 AM`. */
export function readDottedTime(): bool {
  const hour = readPair();
  const minute = take(POINT) ? readPair() : NO_FIELD;
  const second = take(POINT) ? readPair() : NO_FIELD;
  if (take(POINT) && !readFraction()) return false;
  const hasHalf = take(SPACE);
  const half = hasHalf ? readHalf() : NO_FIELD;
  setOffset(NO_ZONE);
  return hasHalf == (half != NO_FIELD) && addTime(hour, minute, second, half);
}

/** `T100503Z`. */
export function readCompactTime(): bool {
  if (!take(LETTER_T)) return false;
  const hour = readPair();
  const minute = readPair();
  const second = isDigit(peek()) ? readPair() : 0;
  setOffset(NO_ZONE);
  if ((take(POINT) && !readFraction()) || (at < end && !readZone())) return false;
  return addTime(hour, minute, second, NO_FIELD);
}
