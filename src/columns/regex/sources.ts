// The source of a regex in Unicode mode: its tokens, and the forms of it that V8 runs.

const ESCAPED_PAIR = /\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w/;
const CLASS = /\[(?:\\.|[^\]])*\]/;
const ESCAPE = /\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|k<[^>]*>|\d+|c.|.)/;
const ATOM = new RegExp(`${CLASS.source}|${ESCAPED_PAIR.source}|${ESCAPE.source}`, 'gsu');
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

/** A source that finds a match in the same texts. An opening `.*` would be tried from every place, to the end of the line. */
export function withoutOpeningWildcard(source: string): string {
  return source.replace(/^\.\*\??/, '');
}

/** V8 also tries a match between the halves of a surrogate pair, where \B and negative lookarounds may hold. */
export function betweenCharacters(source: string): string {
  return /\\B|\(\?<?!/.test(source) ? `(?:${source})(?:(?=[^])|$)` : source;
}
