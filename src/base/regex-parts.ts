// What can be told from the source of a regex in Unicode mode.

/** A class or an escape. */
const ATOM = /\[(?:\\.|[^\]])*\]|\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|k<[^>]*>|\d+|c.|.)/gsu;
export const TOKEN = new RegExp(String.raw`${ATOM.source}|\{[^}]*\}|.`, 'gsu');

/** A source that matches the same within a line, and never a line feed. Only a class or an escape could. */
export function withinLines({ source, flags }: RegExp): string {
  return source.replace(ATOM, (atom) => {
    if (/^\\[1-9kbB]/.test(atom) || !new RegExp(atom, flags).test('\n')) return atom;
    if (atom.startsWith('[^')) return `[^\\n${atom.slice(2).replace(/^-/, '\\-')}`;
    const opposite = { '\\s': '\\S', '\\D': '\\d', '\\W': '\\w' }[atom];
    return opposite ? `[^\\n${opposite}]` : `(?:(?!\\n)${atom})`;
  });
}

/** A regex that finds a match in the same texts. An opening `.*` would be tried from every place, to the end of the line. */
export function withoutOpeningWildcard({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replace(/^\.\*\??/, ''), flags);
}

/** V8 also tries a match between the halves of a surrogate pair, where \B and negative lookarounds may hold. */
export function betweenCharacters(source: string): string {
  return /\\B|\(\?<?!/.test(source) ? `(?:${source})(?:(?=[^])|$)` : source;
}

/**
 * Whether a regex finds a match in a text just when it does in the bytes of its UTF-8. So it is if it names only ASCII, and
 * takes other characters only in runs whose length is of no account.
 */
export function matchesBytesAlike({ source, ignoreCase }: RegExp): boolean {
  if (ignoreCase || /[^ -~]|\(\?[^:]|\\[^dwbt\W]/.test(source)) return false;
  const tokens = source.match(TOKEN)!;
  const repeats = tokens.flatMap((token, index) =>
    token === '.' || token.startsWith('[^') ? (tokens[index + 1] ?? '') : [],
  );
  // Two runs that must not be empty could share the bytes of one character.
  const mostFilled = source.includes('{') ? 0 : 1;
  return (
    repeats.every((repeat) => /^[*+]$/.test(repeat)) && repeats.filter((repeat) => repeat === '+').length <= mostFilled
  );
}

/** The characters that only Unicode mode takes for one, or for a case of `s` or `k`. */
export const NEED_UNICODE_MODE = /[\u017f\u212a\ud800-\udfff]/;

/** Whether a regex that names only ASCII ignores case alike outside Unicode mode, in a text with none of those. */
export function foldsOnlyAscii({ source, ignoreCase }: RegExp): boolean {
  return ignoreCase && !/[^ -~]|\\(?:[pPuk1-9]|x[^0-7])/.test(source);
}
