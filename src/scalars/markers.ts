import { marksThatFit, splitNumber } from './number-parts.js';
import { readNumber, type MarkRule } from './number-text.js';

/** What counts as missing where a number or a date is expected, unless `--na` replaces it. */
const DEFAULT_MARKERS = ['NA', 'N/A', '#N/A', 'NaN', 'null', 'None', '\\N', '-'];
/** The markers that no text is spelt like, which are missing in a column of text too. */
export const TEXT_MARKERS = ['#N/A', '\\N'];

const BARE_NUMBER = /^[+-]?\.?\d[\d.]*(?:e[+-]?\d+)?$/;
/** `1.200` may have been copied from a file in which it is not `1.2`. */
const MAYBE_THOUSANDS = /^-?[1-9]\d{0,2}\.\d\d0$/;

interface Spellings {
  texts: Set<string>;
  /** Those that are numbers, in plain digits. */
  values: Set<string>;
  /** The digits of each of those, without the zeros at either end. Every spelling of the number has them. */
  digits: Buffer[];
  /** The most bytes that a text can take. */
  longest: number;
  /** 1 for each byte that can start a text, so that most cells need no decoding. */
  firstBytes: Uint8Array;
}

/** Each column of each input asks for the same markers again. */
const known = new WeakMap<readonly string[], Spellings>();

function spellingsOf(markers: readonly string[]): Spellings {
  const written = markers.map((marker) => marker.trim().toLowerCase());
  const all = written.flatMap((text) => [Buffer.from(text), Buffer.from(text.toUpperCase())]);
  const firstBytes = new Uint8Array(256);
  for (const bytes of all) firstBytes[bytes[0]] = 1;
  const longest = Math.max(0, ...all.map((bytes) => bytes.length));

  const numbers = written.filter((text) => BARE_NUMBER.test(text) && !MAYBE_THOUSANDS.test(text));
  const values = new Set(numbers.flatMap((text) => valueOf(text, 'point') ?? []));
  const significant = new Set([...values].map((value) => value.replace(/\D/g, '').replace(/^0+|0+$/g, '')));
  const digits = [...significant].map((text) => Buffer.from(text));
  return { texts: new Set(written), values, digits, longest, firstBytes };
}

/** A cell's number in plain digits. An instrument may write its marker with another mark than the column has. */
function valueOf(text: string, rule: MarkRule, stripsUnit = false): string | undefined {
  const marks = marksThatFit(splitNumber(text)?.digits ?? '?');
  const reading = marks.length > 0 ? readNumber(text, marks.length === 1 ? marks[0] : rule, stripsUnit) : undefined;
  return reading && 'value' in reading ? reading.value.toString() : undefined;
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

/** Those of numbers and dates. A number among them stands for its value: `-9999`, `-9.999e3` and `($9,999.00)` alike. */
export class Markers extends TextMarkers {
  constructor(
    markers: readonly string[] = DEFAULT_MARKERS,
    private readonly rule: MarkRule = 'doubtful',
    /** Where cells are read with their units, `-9999 ms` is the marker too. */
    private readonly hasUnits = false,
  ) {
    super(markers);
  }

  /** A JSON number is a literal, whose mark is a point whatever the column's is. */
  override has(text: string, isLiteral = false): boolean {
    const { values } = this.spellings;
    if (super.has(text)) return true;
    return values.size > 0 && values.has(valueOf(text, isLiteral ? 'point' : this.rule, this.hasUnits) ?? '');
  }
}
