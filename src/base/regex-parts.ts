// What can be told from the source of a regex in Unicode mode.

/** A class or an escape. */
const ATOM = /\[(?:\\.|[^\]])*\]|\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|k<[^>]*>|\d+|c.|.)/gsu;
const TOKEN = new RegExp(String.raw`${ATOM.source}|\{[^}]*\}|.`, 'gsu');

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

/** For each alternative of the regex, the longest plain text that all its matches have in them. It may be empty. */
export function requiredTexts({ source, ignoreCase }: RegExp): string[] {
  const alternatives: string[][][] = [[[]]];
  let depth = 0;
  for (const token of source.match(TOKEN)!) {
    const runs = alternatives.at(-1)!;
    const character = depth === 0 ? characterOf(token, ignoreCase) : undefined;
    depth += +(token === '(') - +(token === ')');
    if (depth === 0 && /^[*?{]/.test(token)) runs.at(-1)!.pop();
    if (depth === 0 && token === '|') alternatives.push([[]]);
    else if (character !== undefined) runs.at(-1)!.push(character);
    else runs.push([]);
  }
  return alternatives.map((runs) => runs.reduce((best, run) => (run.length > best.length ? run : best)).join(''));
}

/** The one character that a token matches, if it is plain. */
function characterOf(token: string, ignoresCase: boolean): string | undefined {
  if (/^\\x[2-7]/.test(token))
    return characterOf(`\\${String.fromCharCode(parseInt(token.slice(2), 16))}`, ignoresCase);
  const [, escaped, bare] = /^(?:\\(\W)|([^\\^$.*+?()[{|]))$/u.exec(token) ?? [];
  const character = escaped ?? bare;
  return ignoresCase && !/^[ -@]$/.test(character) ? undefined : character;
}
