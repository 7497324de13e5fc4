import { createGunzip, type Gunzip, type ZlibOptions } from 'node:zlib';

export const INFLATE_OPTIONS = { chunkSize: 2 ** 20, readableHighWaterMark: 2 ** 21 } as ZlibOptions;

/** Inflates any number of gzip members. Node stops in silence at zero padding, so a new inflater goes on from there. */
export async function* decompress(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const source = chunks[Symbol.asyncIterator]();
  try {
    for (let rest = await nextData(source); rest;) {
      const gunzip = createGunzip(INFLATE_OPTIONS);
      const feeding = feed(gunzip, rest, source).catch((error: Error) => void gunzip.destroy(error));
      yield* gunzip as AsyncIterable<Buffer>;
      const unread = await feeding;
      rest = unread && (await nextData(source, unread));
    }
  } finally {
    void source.return?.();
  }
}

/** Writes to the inflater until the source ends or the inflater stops, and returns what it left unread. */
async function feed(gunzip: Gunzip, first: Buffer, source: AsyncIterator<Buffer>): Promise<Buffer | undefined> {
  let fed = 0;
  for (let chunk: Buffer | undefined = first; chunk; chunk = (await source.next()).value as Buffer | undefined) {
    fed += chunk.length;
    await new Promise((resolve) => gunzip.write(chunk, resolve));
    if (gunzip.bytesWritten < fed) return chunk.subarray(chunk.length - (fed - gunzip.bytesWritten));
  }
  gunzip.end();
  return undefined;
}

/** The next bytes that are not zero padding. */
async function nextData(source: AsyncIterator<Buffer>, chunk: Buffer = Buffer.alloc(0)): Promise<Buffer | undefined> {
  for (;;) {
    const start = chunk.findIndex((byte) => byte !== 0);
    if (start >= 0) return chunk.subarray(start);
    const next = await source.next();
    if (next.done) return undefined;
    chunk = next.value;
  }
}
