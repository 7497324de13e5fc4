// The forms in which people and programs write dates.

/** The named pieces of a written date. `first`, `second` and `third` are numbers in an order not yet known. */
export type DateFields = Partial<Record<string, string>>;

export const ZONE_PATTERN = String.raw`(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?|(?:UTC|GMT)[+-]\d(?::\d\d)?)`;
const SECONDS = String.raw`(?::(?<seconds>\d\d)(?:[.,](?<fraction>\d+))?)?`;
/** An hour stands alone only as in `T13` or `1 PM`. */
const MINUTES = String.raw`(?::(?<minute>\d\d)${SECONDS}|(?<=T\d\d)|(?=\s?[AP]M))`;
const CLOCK = String.raw`(?<hour>\d\d?)${MINUTES}(?:\s?(?<half>[AP]M))?`;
/** After an offset, mail and JavaScript name the zone in brackets. Go names it bare, and adds a monotonic clock. */
const ZONE_NAME = String.raw`(?:(?<=\d) (?:\([^()]+\)|(?:[a-z]{3,5}|[+-]\d{2,4})(?: m=[+-][\d.]+)?))?`;
const TIME = String.raw`${CLOCK}(?:\s?${ZONE_PATTERN}${ZONE_NAME})?`;
/** A colon parts the two only in the web logs' form. */
const THEN_TIME = String.raw`(?:(?:T|(?<=[a-z][.,]*[ /-]\d+):|,? +(?:at )?)${TIME}(?: Uhr)?)?`;

const WEEKDAY = '(?:[a-z]{3,9},? +)?';
/** `9 days 00:00:00` is a duration. */
const MONTH = String.raw`(?!day)(?<monthName>[a-z]{3,9})\.?`;
const DAY = String.raw`(?<day>\d\d?)`;
const NTH = '(?:st|nd|rd|th)?';
const YEAR = String.raw`(?<year>\d{4})`;
const ANY_YEAR = String.raw`(?<year>\d{4}|\d\d)`;

const FORMS = [
  // 2024-03-01, 2024-Mar-01
  String.raw`${YEAR}(?<mark>[-/.])(?:(?<month>\d\d?)|${MONTH})\k<mark>${DAY}${THEN_TIME}`,
  // 1/3/2024, 01.03.24
  String.raw`(?<first>\d\d?)(?<mark>[-/.])(?<second>\d\d?)\k<mark>(?<third>\d{4}|\d\d)${THEN_TIME}`,
  // 1 Mar 2024, 23-Jan-15, and in web logs 17/May/2015:10:05:03 +0000
  String.raw`${WEEKDAY}${DAY}${NTH}(?:\.| of)?[ /-]${MONTH},?[ /-]${ANY_YEAR}${THEN_TIME}`,
  // As SAS writes: 01MAR2024, 01MAR2024:10:05:03
  `${DAY}(?<monthName>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)${YEAR}(?:[: ]${TIME})?`,
  // As Oracle does: 01-MAR-24 10.05.03.000000 AM
  String.raw`${WEEKDAY}${DAY}-${MONTH}-${ANY_YEAR} (?<hour>\d\d)\.(?<minute>\d\d)\.(?<seconds>\d\d)(?:[.,](?<fraction>\d+))?` +
    `(?: (?<half>[AP]M))?(?: ${ZONE_PATTERN})?`,
  // 2024年3月1日, 2024년 3월 1일
  String.raw`${YEAR}[年년] ?(?<month>\d\d?)[月월] ?${DAY}[日일](?: ?\(.\))?(?: ?${TIME})?`,
  // Mar 1, 2024, and March 1st, 2024 at 3:00 PM
  `${WEEKDAY}${MONTH} +${DAY}${NTH},? ${YEAR}${THEN_TIME}`,
  // As git writes: Fri Mar 1 10:05:03 2024 +0100
  `${WEEKDAY}${MONTH} +${DAY} ${CLOCK} ${YEAR}(?: ${ZONE_PATTERN})?`,
  // As date(1) does: Fri Mar 1 10:05:03 UTC 2024
  `${WEEKDAY}${MONTH} +${DAY} ${CLOCK} ${ZONE_PATTERN} ${YEAR}`,
  // Only mail defines what these zones mean: Fri, 1 Mar 2024 10:05:03 EST
  `(?:[a-z]{3}, +)${DAY} ${MONTH} ${ANY_YEAR} ${CLOCK} (?<zone>UT|[ECMP][SD]T)`,
  // 20240301T100503Z
  String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)` +
    String.raw`(?:T(?<hour>\d\d)(?<minute>\d\d)(?<seconds>\d\d)?(?:[.,](?<fraction>\d+))?${ZONE_PATTERN}?)?`,
].map((form) => new RegExp(`^${form}$`, 'i'));

/** The fields of a text that has one of the forms, maybe in the square brackets of a log. */
export function fieldsOf(text: string): DateFields | undefined {
  // The forms take milliseconds to compile, which a word such as 'shipped' is spared.
  if (!/\d/.test(text)) return undefined;
  const bare = text.trim().replace(/^\[(.*:.*)\]$/, '$1');
  for (const form of FORMS) {
    const fields = form.exec(bare)?.groups;
    if (fields) return fields;
  }
  return undefined;
}
