const TRUTHS = new Map([
  ...['true', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'no', '0'].map((word) => [word, false] as const),
]);

/** The truth value that a text spells, in any letter case. */
export function readTruth(text: string): boolean | undefined {
  return TRUTHS.get(text.trim().toLowerCase());
}
