import { readNumber, type MarkRule } from './number-text.js';

/** What counts as missing where a number or a date is expected, unless `--na` replaces it. */
const DEFAULT_MARKERS = ['NA', 'N/A', '#N/A', 'NaN', 'null', 'None', '\\N', '-'];
/** The markers that no text is spelt like, which are missing in a column of text too. */
export const TEXT_MARKERS = ['#N/A', '\\N'];

const FRACTION = /^(-?\d+)([.,])(\d+)$/;
const BARE_NUMBER = /^[+−-]?[\d.,'’\s]{1,80}(?:e[+-]?\d{1,3})?$/i;
/** Instruments write numbers with an exponent or a plus, and typesetters with a minus of their own. */
const NOT_PLAIN = /^[+−]|e/i;
/** Spreadsheets part the thousands, with whichever mark is not decimal. */
const GROUPED = { point: /[,'’\s]\d{3}/, comma: /[.'’\s]\d{3}/ };

interface Spellings {
  texts: Set<string>;
  /** The same, with each number at its shortest. */
  values: Set<string>;
  /** Those that are numbers. */
  numbers: number[];
  /** 1 for each byte that can start any spelling of those. */
  numberStarts: Uint8Array;
  /** Whether one of those is not written in plain digits, which may be too many to be found by `longest`. */
  hasUnplain: boolean;
  /** The most bytes that a marker can take, without the zeros that end a fraction. */
  longest: number;
  /** 1 for each byte that can start a marker, so that most cells need no decoding. */
  firstBytes: Uint8Array;
}

/** Each column of each input asks for the same markers again. */
const known = new WeakMap<readonly string[], Spellings>();

function spellingsOf(markers: readonly string[]): Spellings {
  const written = markers.map((marker) => marker.trim().toLowerCase());
  const values = new Set(written.map((text) => shortestOf(text)));
  const short = written.flatMap((text) => (NOT_PLAIN.test(text) ? text : [text, shortestOf(text)]));
  const all = short.flatMap((text) => [Buffer.from(text), Buffer.from(text.toUpperCase())]);
  const numbers = [...values]
    .filter((text) => /\d/.test(text))
    .map(Number)
    .filter(Number.isFinite);
  const longest = Math.max(0, ...all.map((bytes) => bytes.length));
  const starts = numbers.flatMap((number) => [...(number < 0 ? '-−' : `+.0${number.toExponential()[0]}`)]);
  const numberStarts = firstBytesOf(starts.map((start) => Buffer.from(start)));
  const hasUnplain = written.some((text) => NOT_PLAIN.test(text) && shortestOf(text) !== text);
  return { texts: new Set(written), values, numbers, numberStarts, hasUnplain, longest, firstBytes: firstBytesOf(all) };
}

function firstBytesOf(texts: Buffer[]): Uint8Array {
  const isFirst = new Uint8Array(256);
  for (const bytes of texts) isFirst[bytes[0]] = 1;
  return isFirst;
}

/** A number in plain digits, without the zeros that end its fraction, unless they may be thousands. Any other text is left as it is. */
function shortestOf(text: string, rule?: MarkRule): string {
  if (NOT_PLAIN.test(text) || GROUPED[rule === 'comma' ? rule : 'point'].test(text)) {
    const reading = BARE_NUMBER.test(text) ? readNumber(text, rule ?? 'unsettled') : undefined;
    return reading && 'value' in reading ? reading.value.toString() : text;
  }
  const [, whole, mark, fraction] = FRACTION.exec(text) ?? [];
  if (fraction === undefined) return text;
  const isDecimal = mark === ',' ? rule === 'comma' : rule === 'point' || rule === 'unsettled';
  if (fraction.length === 3 && !isDecimal) return text;
  const digits = fraction.slice(0, [...fraction].findLastIndex((digit) => digit !== '0') + 1);
  return digits === '' ? whole : `${whole}.${digits}`;
}

/** A set of texts that mean "missing", in any letter case. Among cells of text, `1.1` is not `1.10`. */
export class TextMarkers {
  readonly spellings: Spellings;

  constructor(markers: readonly string[] = TEXT_MARKERS) {
    if (!known.has(markers)) known.set(markers, spellingsOf(markers));
    this.spellings = known.get(markers)!;
  }

  has(text: string): boolean {
    const bare = text.trim();
    return bare === '' || this.spellings.texts.has(bare.toLowerCase());
  }
}

/** Those of numbers and dates. A number among them stands for `-9999`, `-9,999.0` and `-9.999e3` alike. */
export class Markers extends TextMarkers {
  constructor(
    markers: readonly string[] = DEFAULT_MARKERS,
    readonly rule?: MarkRule,
  ) {
    super(markers);
  }

  override has(text: string): boolean {
    return super.has(text) || this.spellings.values.has(shortestOf(text.trim(), this.rule));
  }
}
