// The parts of hyparquet that decode a file. Its row reader is no use here: it rounds decimals and timestamps.
import type { CompressionCodec, Compressors } from 'hyparquet';

export type Library = Awaited<ReturnType<typeof loadLibrary>>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type
export async function loadLibrary() {
  const [column, constants, convert, datapage, metadata, schema, thrift] = await Promise.all([
    import('hyparquet/src/column.js'),
    import('hyparquet/src/constants.js'),
    import('hyparquet/src/convert.js'),
    import('hyparquet/src/datapage.js'),
    import('hyparquet/src/metadata.js'),
    import('hyparquet/src/schema.js'),
    import('hyparquet/src/thrift.js'),
  ]);
  return { ...column, ...constants, ...convert, ...datapage, ...metadata, ...schema, ...thrift };
}

type Decompress = NonNullable<Compressors['SNAPPY']>;

const CODECS: Partial<Record<CompressionCodec, () => Promise<Decompress>>> = {
  SNAPPY: async () => (await import('hysnappy')).snappyUncompressor(),
  GZIP: () => fromZlib('gunzipSync'),
  BROTLI: () => fromZlib('brotliDecompressSync'),
  LZ4: async () => (await import('hyparquet-compressors')).decompressLz4,
  LZ4_RAW: async () => (await import('hyparquet-compressors')).decompressLz4Raw,
  async ZSTD() {
    const decoder = await (await import('../../storage/codecs/zstd.js')).newDecoder();
    return (page, length) => {
      const whole = Buffer.allocUnsafeSlow(length);
      let filled = 0;
      try {
        decoder.push(page, (bytes) => {
          whole.set(bytes, filled);
          filled += bytes.length;
        });
        return whole.subarray(0, filled);
      } catch (cause) {
        // It is left inside a frame, so the next file gets another.
        loaded.ZSTD = undefined;
        throw new Error('a page is not valid zstd', { cause });
      }
    };
  },
};

const loaded: Compressors = {};

/** Has at least these codecs, as far as they are known. */
export async function loadCodecs(names: Iterable<CompressionCodec>): Promise<Compressors> {
  for (const name of names) loaded[name] ??= await CODECS[name]?.();
  return { ...loaded };
}

async function fromZlib(method: 'gunzipSync' | 'brotliDecompressSync'): Promise<Decompress> {
  const zlib = await import('node:zlib');
  return (page, length) => zlib[method](page, { maxOutputLength: length + 1 });
}
