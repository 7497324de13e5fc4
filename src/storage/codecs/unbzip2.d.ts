// The package's own stream has no back-pressure, so its block decoder is used, which has no declarations.

declare module 'unbzip2-stream/lib/bit_iterator.js' {
  export interface Bits {
    (count: number): number;
    bytesRead: number;
  }
  export default function bitIterator(nextBuffer: () => Buffer): Bits;
}

declare module 'unbzip2-stream/lib/bzip2.js' {
  import type { Bits } from 'unbzip2-stream/lib/bit_iterator.js';

  const bzip2: {
    /** Reads a stream's header, and gives its block size in units of 100,000 bytes. */
    header(bits: Bits): number;
    /** Reads one block, and gives the stream's checksum so far, or null at the stream's end. */
    decompress(bits: Bits, put: (byte: number) => void, work: Int32Array, size: number, crc: number): number | null;
  };
  export default bzip2;
}
