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

export function compactJson(json: string): string {
  return Array.from(tokensOf(json), ({ text }) => text).join('');
}

/** The members of a valid object, each with its value as JSON text. */
export function membersOf(object: string): [string, string][] {
  const members: [string, string][] = [];
  let name: string | undefined;
  let valueStart = 0;
  for (const { text, start, depth } of tokensOf(object)) {
    if (depth === 1 && text === ':') {
      valueStart = start + 1;
    } else if (name !== undefined && (depth === 0 || (depth === 1 && text === ','))) {
      members.push([name, object.slice(valueStart, start).trim()]);
      name = undefined;
    } else if (depth === 1) {
      name ??= JSON.parse(text) as string;
    }
  }
  return members;
}
