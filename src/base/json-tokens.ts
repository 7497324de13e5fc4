// JSON text taken apart with its numbers left as written, which `JSON.parse` cannot do.

export interface Token {
  text: string;
  start: number;
  /** How many objects and arrays are open around it. */
  depth: number;
}

/** Strings, punctuation and bare words. The text need not be whole or valid. */
export function* tokensOf(json: string): Generator<Token> {
  const pattern = /["{}[\],:]|[^\s"{}[\],:]+/g;
  let depth = 0;
  for (let match = pattern.exec(json); match; match = pattern.exec(json)) {
    if (match[0] === '"') pattern.lastIndex = endOfString(json, match.index + 1);
    const text = json.slice(match.index, pattern.lastIndex);
    if (text === '}' || text === ']') depth--;
    yield { text, start: match.index, depth };
    if (text === '{' || text === '[') depth++;
  }
}

function endOfString(json: string, at: number): number {
  while (at < json.length && json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return Math.min(at + 1, json.length);
}
