import { failureOf } from './failure.js';

interface Codec {
  /** What its data starts with, read as Latin-1. */
  signature: RegExp;
  /** Its codec yields chunks of bounded size, reads streams that are joined end to end, and throws on any damage. */
  load(): Promise<{ decompress: (chunks: AsyncIterable<Buffer>) => AsyncIterable<Buffer> }>;
}

/* eslint-disable no-control-regex */
const CODECS = {
  gzip: { signature: /^\x1f\x8b/, load: () => import('./gzip.js') },
  zstd: { signature: /^(\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/, load: () => import('./zstd.js') },
  bzip2: { signature: /^BZh[1-9](1AY&SY|\x17rE8P\x90)/, load: () => import('./bzip2.js') },
  xz: { signature: /^\xfd7zXZ\0/, load: () => import('./xz.js') },
} satisfies Record<string, Codec>;

export type Compression = keyof typeof CODECS;

export function compressionOf(start: Buffer): Compression | undefined {
  const text = start.toString('latin1', 0, 10);
  return (Object.keys(CODECS) as Compression[]).find((name) => CODECS[name].signature.test(text));
}

/** The name that a file had before it was compressed. */
export function withoutCompression(name: string): string {
  return name.replace(/\.(gz|zstd?|bz2|xz|zip)$/i, '');
}

export async function* decompressed(
  chunks: AsyncIterable<Buffer>,
  compression: Compression,
  name: string,
): AsyncGenerator<Buffer> {
  const { decompress } = await CODECS[compression].load();
  try {
    yield* decompress(chunks);
  } catch (error) {
    throw failureOf(name, compression, error);
  }
}
