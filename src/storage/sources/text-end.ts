// Where an input's text ends: before the Ctrl-Z that DOS programs add, and before a row that is still being written.

export const CTRL_Z = 0x1a;

/** The length of `bytes` without any Ctrl-Z at their end. */
export function beforeEndMark(bytes: Buffer): number {
  return bytes.findLastIndex((byte) => byte !== CTRL_Z) + 1;
}

export function isLineEnd(byte: number): boolean {
  return byte === 0x0a || byte === 0x0d;
}

export function afterLastLine(bytes: Buffer): number {
  return bytes.findLastIndex(isLineEnd) + 1;
}

/** Holds back what follows `endOf` each chunk, and gives the last such rest only if `keepsRest`. */
async function* trimmed(
  chunks: AsyncIterable<Buffer>,
  endOf: (chunk: Buffer) => number,
  keepsRest: () => boolean,
): AsyncGenerator<Buffer> {
  const held: Buffer[] = [];
  for await (const chunk of chunks) {
    const end = endOf(chunk);
    if (end > 0) yield* [...held.splice(0), chunk.subarray(0, end)];
    if (end < chunk.length) held.push(chunk.subarray(end));
  }
  if (keepsRest()) yield* held;
}

export function withoutEndMark(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  return trimmed(chunks, beforeEndMark, () => false);
}

/** A chunk with no line end at all is passed on, so that a file of one line is not held whole. */
export function withWholeRows(chunks: AsyncIterable<Buffer>, hasGrown: () => boolean): AsyncIterable<Buffer> {
  const endOf = (chunk: Buffer): number => afterLastLine(chunk) || (chunk.length < 2 ** 18 ? 0 : chunk.length);
  return trimmed(chunks, endOf, () => !hasGrown());
}
