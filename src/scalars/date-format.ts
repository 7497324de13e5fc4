import { momentOf, ZONE_PATTERN } from './date-text.js';
import type { Moment } from './dates.js';
import { usageError } from '../base/errors.js';

const DIRECTIVES: Partial<Record<string, string>> = {
  Y: String.raw`(?<year>\d{4})`,
  y: String.raw`(?<shortYear>\d\d)`,
  m: String.raw`(?<month>\d\d?)`,
  b: '(?<monthName>[a-z]{3,9})',
  B: '(?<monthName>[a-z]{3,9})',
  d: String.raw`(?<day>\d\d?)`,
  e: String.raw` ?(?<day>\d\d?)`,
  a: '[a-z]{3,9}',
  A: '[a-z]{3,9}',
  H: String.raw`(?<hour>\d\d?)`,
  I: String.raw`(?<hour>\d\d?)`,
  M: String.raw`(?<minute>\d\d?)`,
  S: String.raw`(?<seconds>\d\d?)`,
  f: String.raw`(?<fraction>\d+)`,
  p: '(?<half>[AP]M)',
  z: ZONE_PATTERN,
  Z: ZONE_PATTERN,
  '%': '%',
};

/** Makes a reader for dates in a `strptime` format. */
export function dateReader(format: string): (text: string) => Moment | undefined {
  const pattern = compile(format);
  return (text) => {
    const fields = pattern.exec(text.trim())?.groups;
    if (!fields) return undefined;
    // As in POSIX, 69 to 99 are in the twentieth century.
    const year = fields.year ?? (Number(fields.shortYear) >= 69 ? '19' : '20') + fields.shortYear;
    return momentOf({ ...fields, year });
  };
}

function compile(format: string): RegExp {
  const hint = `a format such as "%d/%m/%y %H:%M" is made of %${Object.keys(DIRECTIVES).join(' %')}`;
  const spelt = format.replaceAll('%F', '%Y-%m-%d').replaceAll('%T', '%H:%M:%S');
  const source = spelt.replace(/%(.?)|[^\w\s]/gs, (piece, letter: string | undefined) => {
    const directive = letter === undefined ? `\\${piece}` : DIRECTIVES[letter];
    if (directive === undefined) throw usageError(`${piece} is not a date directive`, hint);
    return directive;
  });
  if (!/%[Yy]/.test(spelt)) throw usageError(`the date format "${format}" has no year`, hint);
  try {
    return new RegExp(`^${source}$`, 'i');
  } catch {
    throw usageError(`the date format "${format}" gives a field twice`, hint);
  }
}
