import type { MarkRule } from './number-text.js';

/** What counts as missing where a number or a date is expected, unless `--na` replaces it. */
const DEFAULT_MARKERS = ['NA', 'N/A', '#N/A', 'NaN', 'null', 'None', '\\N', '-'];
/** The markers that no text is spelt like, which are missing in a column of text too. */
export const TEXT_MARKERS = ['#N/A', '\\N'];

const FRACTION = /^(-?\d+)([.,])(\d+)$/;

interface Spellings {
  texts: Set<string>;
  /** The same, with each number at its shortest. */
  values: Set<string>;
  longest: number;
  firstBytes: Uint8Array;
}

/** Each column of each input asks for the same markers again. */
const known = new WeakMap<readonly string[], Spellings>();

function spellingsOf(markers: readonly string[]): Spellings {
  const written = markers.map((marker) => marker.trim().toLowerCase());
  const values = new Set(written.map((text) => shortestOf(text)));
  const all = [...written, ...values].flatMap((text) => [Buffer.from(text), Buffer.from(text.toUpperCase())]);
  const firstBytes = new Uint8Array(256);
  for (const bytes of all) firstBytes[bytes[0]] = 1;
  return { texts: new Set(written), values, longest: Math.max(0, ...all.map((bytes) => bytes.length)), firstBytes };
}

/** A number without the zeros that end its fraction, unless they may be thousands. Any other text is left as it is. */
function shortestOf(text: string, rule?: MarkRule): string {
  const [, whole, mark, fraction] = FRACTION.exec(text) ?? [];
  if (fraction === undefined) return text;
  const isDecimal = mark === ',' ? rule === 'comma' : rule === 'point' || rule === 'unsettled';
  if (fraction.length === 3 && !isDecimal) return text;
  const digits = fraction.slice(0, [...fraction].findLastIndex((digit) => digit !== '0') + 1);
  return digits === '' ? whole : `${whole}.${digits}`;
}

/** A set of texts that mean "missing", in any letter case. A number among them stands for `-99` and `-99.0` alike. */
export class Markers {
  /** The most bytes that a marker can take, without the zeros that end a fraction. */
  readonly longest: number;
  /** 1 for each byte that can start a marker, so that most cells need no decoding. */
  readonly firstBytes: Uint8Array;
  private readonly texts: Set<string>;
  private readonly values: Set<string>;

  /** Among cells of text, `1.1` is not `1.10`. */
  constructor(
    markers: readonly string[] = DEFAULT_MARKERS,
    private readonly rule?: MarkRule | 'text',
  ) {
    if (!known.has(markers)) known.set(markers, spellingsOf(markers));
    ({
      texts: this.texts,
      values: this.values,
      longest: this.longest,
      firstBytes: this.firstBytes,
    } = known.get(markers)!);
  }

  has(text: string): boolean {
    const bare = text.trim();
    if (bare === '' || this.texts.has(bare.toLowerCase())) return true;
    return this.rule !== 'text' && this.values.has(shortestOf(bare, this.rule));
  }
}
