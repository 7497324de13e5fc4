/** What counts as missing where a number or a date is expected, unless `--na` replaces it. */
const DEFAULT_MARKERS = ['NA', 'N/A', '#N/A', 'NaN', 'null', 'None', '\\N', '-'];
/** The markers that no text is spelt like, which are missing in a column of text too. */
export const TEXT_MARKERS = ['#N/A', '\\N'];

/** A set of texts that mean "missing", in any letter case. */
export class Markers {
  /** The most bytes that a marker can take. */
  readonly longest: number;
  /** 1 for each byte that can start a marker, so that most cells need no decoding. */
  readonly firstBytes = new Uint8Array(256);
  private readonly texts: Set<string>;

  constructor(markers: readonly string[] = DEFAULT_MARKERS) {
    this.texts = new Set(markers.map((marker) => marker.trim().toLowerCase()));
    const spellings = [...this.texts].flatMap((text) => [Buffer.from(text), Buffer.from(text.toUpperCase())]);
    this.longest = Math.max(0, ...spellings.map((bytes) => bytes.length));
    for (const bytes of spellings) this.firstBytes[bytes[0]] = 1;
  }

  has(text: string): boolean {
    const bare = text.trim();
    return bare === '' || this.texts.has(bare.toLowerCase());
  }
}
