// The readable twin of the kernel's scanner, for what needs every key: detection, names and whole rows.

const QUOTED = String.raw`"(?:[^"\\]|\\[^])*"`;
const SINGLY_QUOTED = String.raw`'(?:[^'\\]|\\[^])*'(?=,?(?: |$)|\t)`;
const IN_SINGLE_QUOTES = new RegExp(`^${SINGLY_QUOTED}`);
const DATE_BEFORE_CLOCK = String.raw`\d[^ \t]{3}[-/][^ \t]{5} (?=\d\d:)`;
const BARE = String.raw`(?:${DATE_BEFORE_CLOCK})?(?:[^ \t,]|,(?! |$))*`;
const TOKEN = new RegExp(
  String.raw`(?=[^ \t])((?:${QUOTED})?[^ \t=]*)(?:=(${QUOTED}|${SINGLY_QUOTED}|,$|${BARE}))?`,
  'g',
);
const ESCAPES = /(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4}))+/g;

export function pairsOf(line: string): [key: string, value: string][] {
  const pairs = [...line.matchAll(TOKEN)].filter(([, key, value]) => key !== '' && value !== undefined);
  return pairs.map(([, key, value]) => [key, unquoted(value)]);
}

/** Whether a line has pairs with plain keys, or is one. `a=1,b=2` and `a=1&b=2` are other formats. */
export function isLogfmt(line: string): boolean {
  if (!line.includes('=')) return false;
  const tokens = [...line.matchAll(TOKEN)];
  const pairs = tokens.filter(([, key, value]) => value !== undefined && /^[\p{L}_@][\p{L}\p{N}_.:/#-]*$/u.test(key));
  if (tokens.length === 1 && /^[^"].*[,;&|]/.test(tokens[0][2] ?? '')) return false;
  return pairs.length > 1 || pairs.length === tokens.length;
}

function unquoted(value: string): string {
  if (!value.startsWith('"')) return IN_SINGLE_QUOTES.test(value) ? value.slice(1, -1) : value;
  return value.slice(1, -1).replace(ESCAPES, (escapes) => JSON.parse(`"${escapes}"`) as string);
}
