import { usageError } from '../base/errors.js';
import { DateStep } from '../kernel/bindings.generated.js';
import { momentOf } from './date-fields.js';
import { ZONE_PATTERN } from './date-forms.js';
import type { Moment } from './dates.js';

type Piece = [pattern: string, ...steps: number[]];

const MONTH_NAME: Piece = ['(?<monthName>[a-z]{3,9})', DateStep.MonthName];
const WEEKDAY: Piece = ['[a-z]{3,9}', DateStep.Weekday];
const DAY: Piece = [String.raw` ?(?<day>\d\d?)`, DateStep.Day];
const HOUR: Piece = [String.raw`(?<hour>\d\d?)`, DateStep.Hour];
const ZONE: Piece = [ZONE_PATTERN, DateStep.Zone];
const DIRECTIVES: Partial<Record<string, Piece>> = {
  Y: [String.raw`(?<year>\d{4})`, DateStep.Year],
  y: [String.raw`(?<year>\d\d)`, DateStep.ShortYear],
  m: [String.raw`(?<month>\d\d?)`, DateStep.Month],
  b: MONTH_NAME,
  B: MONTH_NAME,
  d: DAY,
  e: DAY,
  a: WEEKDAY,
  A: WEEKDAY,
  H: HOUR,
  I: HOUR,
  M: [String.raw`(?<minute>\d\d?)`, DateStep.Minute],
  S: [String.raw`(?<seconds>\d\d?)`, DateStep.Second],
  f: [String.raw`(?<fraction>\d+)`, DateStep.Fraction],
  p: ['(?<half>[AP]M)', DateStep.Half],
  z: ZONE,
  Z: ZONE,
  '%': literal('%'),
};
const SHORTHANDS: Partial<Record<string, string>> = {
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  D: '%m/%d/%y',
  R: '%H:%M',
  h: '%b',
  N: '%f',
  L: '%f',
};
/** In `%m%d%Y` only the first field may lack its zero, or `1122024` would read two ways. */
const PACKED = /^%[YymdHIMS]%[mdHIMS]$/;
const HINT = `a format such as "%d/%m/%y %H:%M" is made of %${Object.keys(DIRECTIVES).join(' %')}`;

/** A `strptime` format, compiled twice: to steps for the kernel, and to a regex that has the last word. */
export class DateFormat {
  readonly steps: Uint8Array;
  private readonly pattern: RegExp;

  constructor(format: string) {
    // A flag for padding, as in %-d, changes nothing in what is read.
    const spelt = format.replace(/%[-_0:]?(.)/gs, (_, letter: string) => SHORTHANDS[letter] ?? `%${letter}`);
    const pieces = (spelt.match(/%.?|./gsu) ?? []).map((spelling, index, all) =>
      PACKED.test(all[index - 1] + spelling) ? padded(pieceOf(spelling)) : pieceOf(spelling),
    );
    const source = pieces.map(([pattern]) => pattern).join('');
    const withYear = `date(concat('2024 ', x), '%Y ${format}') gives it one`;
    if (!source.includes('<year>'))
      throw usageError(`the date format "${format}" has no year`, format.includes('%') ? withYear : HINT);
    try {
      this.pattern = new RegExp(`^${source}$`, 'i');
    } catch {
      throw usageError(`the date format "${format}" gives a field twice`, HINT);
    }
    const lacksHour = /<(minute|seconds|fraction|half)>/.test(source) && !source.includes('<hour>');
    const hasTwoMonths = source.includes('<month>') && source.includes('<monthName>');
    // With no steps, the kernel leaves every cell to the regex.
    const steps = lacksHour || hasTwoMonths ? [] : pieces.flatMap(([, ...own]) => own);
    this.steps = Uint8Array.from([...steps, DateStep.End]);
  }

  read(text: string): Moment | undefined {
    const fields = this.pattern.exec(text.trim())?.groups;
    return fields && momentOf(fields);
  }
}

function pieceOf(spelling: string): Piece {
  const piece = spelling.startsWith('%') ? DIRECTIVES[spelling.slice(1)] : literal(spelling);
  if (!piece) throw usageError(`${spelling} is not a date directive`, HINT);
  return piece;
}

function padded([pattern, ...steps]: Piece): Piece {
  return [pattern.replace(String.raw`\d\d?`, String.raw`\d\d`), DateStep.TwoDigitsNext, ...steps];
}

function literal(character: string): Piece {
  const steps = [...Buffer.from(character)].flatMap((byte) => [DateStep.Literal, byte]);
  return [character.replace(/[^\w\s]/g, '\\$&'), ...steps];
}
