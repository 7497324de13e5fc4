import { readAll, writeAll } from '../../storage/descriptors.js';
import { TEMPORARY_HINT } from '../../storage/temporary-folder.js';
import { ioError } from '../../base/errors.js';

/** Bytes in memory, or a stretch of an open file that any thread can read. */
export type Stored = Uint8Array | { fd: number; offset: number; length: number };

/** Where one thread puts bytes aside: in memory up to an allowance, and from then on in its spill file. */
export class SpillStore {
  private held = 0;
  private file?: Promise<number>;
  private fileLength = 0;

  constructor(
    private readonly allowance: number,
    private readonly openSpillFile: () => Promise<number>,
  ) {}

  async put(bytes: Uint8Array): Promise<Stored> {
    this.held += bytes.length;
    if (this.held <= this.allowance) return bytes;
    const fd = await (this.file ??= this.openSpillFile());
    try {
      writeAll(fd, bytes);
    } catch (error) {
      throw ioError('the spill file', error, `${TEMPORARY_HINT}; a larger --memory spills less`);
    }
    this.fileLength += bytes.length;
    return { fd, offset: this.fileLength - bytes.length, length: bytes.length };
  }
}

export function fetchStored(stored: Stored): Uint8Array {
  if (stored instanceof Uint8Array) return stored;
  const bytes = Buffer.allocUnsafeSlow(stored.length);
  try {
    if (readAll(stored.fd, bytes, stored.offset) < bytes.length) throw new Error('it was cut short');
  } catch (error) {
    throw ioError('the spill file', error);
  }
  return bytes;
}
