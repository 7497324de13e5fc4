/** The form in which two texts are one key: NFC, and with `--ignore-case` one letter case. */
export function canonical(text: string, ignoresCase: boolean): string {
  if (!ignoresCase) return text.normalize('NFC');
  return /^[ -~]*$/.test(text) ? text.toLowerCase() : caseFolded(text.normalize('NFD')).normalize('NFC');
}

/**
 * Unicode's default case folding, which JavaScript lacks. Going through upper case joins forms such as ß and SS. It
 * would also join the dotless ı with i, and spell σ by its place in the word; folding does neither.
 */
function caseFolded(text: string): string {
  return text.replace(/[^ı]+/g, (run) => run.toLowerCase().toUpperCase().toLowerCase()).replaceAll('ς', 'σ');
}

/** Orders texts by code point, where `<` would order them by UTF-16 unit. */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return a.codePointAt(i)! - b.codePointAt(i)!;
  }
  return a.length - b.length;
}

const ESCAPES: Partial<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** The characters that a terminal would obey instead of showing. */
export const HIDDEN = /[^ -~\u00a0-\uffff]|[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** Spells out the hidden characters. */
export function visible(text: string): string {
  return text.replace(HIDDEN, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return ESCAPES[character] ?? (code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u${code.padStart(4, '0')}`);
  });
}

/** The same for a line of JSON, which then means what it did. */
export function visibleInJson(line: string): string {
  return line.replace(HIDDEN, jsonEscape);
}

export function jsonEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function isJsonNumber(text: string): boolean {
  return /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/.test(text);
}

/** A star in the pattern stands for any text. */
export function fitsPattern(name: string, pattern: string): boolean {
  const [first, ...pieces] = pattern.split('*');
  const last = pieces.pop()!;
  let end = first.length;
  for (const piece of pieces) {
    const at = name.indexOf(piece, end);
    if (at < 0) return false;
    end = at + piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && end <= name.length - last.length;
}
