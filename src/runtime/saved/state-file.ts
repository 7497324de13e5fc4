// The frames of a saved state. docs/state-format.md specifies the format.
import { createHash, type Hash } from 'node:crypto';
import { closeSync, openSync } from 'node:fs';
import { readAll } from '../../storage/descriptors.js';
import type { OutputFile } from '../../storage/output-file.js';
import { dataError, withPath, type KaggError } from '../../base/errors.js';

const MAGIC = 'KAGGSTAT';
const VERSION = 1;
const CHECKSUM_BYTES = 32;
const MAX_FRAME_BYTES = 2 ** 32 - 1;

function lengthField(length: number): Buffer {
  const field = Buffer.alloc(8);
  field.writeUIntLE(length, 0, 6);
  return field;
}

export class StateWriter {
  private readonly hash: Hash = createHash('sha256');

  constructor(private readonly file: OutputFile) {
    this.write(Buffer.concat([Buffer.from(MAGIC), lengthField(VERSION)]));
  }

  /** An empty frame ends the file. */
  frame(payload: Uint8Array): void {
    this.write(lengthField(payload.length));
    this.write(payload);
    this.write(this.hash.copy().digest());
  }

  private write(bytes: Uint8Array): void {
    this.hash.update(bytes);
    this.file.write(bytes);
  }
}

/** The payload of each frame. Each is checked before it is yielded, so that nothing damaged is ever decoded. */
export function* readFrames(path: string): Generator<Buffer> {
  const fd = path === '-' ? 0 : withPath(path, () => openSync(path, 'r'));
  const hash = createHash('sha256');
  const damaged = (): KaggError => dataError({ reason: `${path}: the saved state is damaged or cut off` });
  const readUpTo = (length: number): Buffer => {
    const bytes = Buffer.allocUnsafeSlow(length);
    const count = withPath(path, () => readAll(fd, bytes));
    hash.update(bytes.subarray(0, count));
    return bytes.subarray(0, count);
  };
  const read = (length: number): Buffer => {
    const bytes = length <= MAX_FRAME_BYTES ? readUpTo(length) : undefined;
    if (bytes?.length !== length) throw damaged();
    return bytes;
  };

  try {
    if (readUpTo(MAGIC.length).toString('latin1') !== MAGIC) {
      throw dataError({ reason: `${path} is not a saved state`, hint: '--save-state writes one' });
    }
    const version = read(8).readBigUInt64LE();
    if (version !== BigInt(VERSION)) {
      throw dataError({
        reason: `${path} has format version ${version}, and this kagg reads ${VERSION}`,
        hint: 'it is damaged, or from a later kagg',
      });
    }
    for (;;) {
      const payload = read(Number(read(8).readBigUInt64LE()));
      if (!hash.copy().digest().equals(read(CHECKSUM_BYTES))) throw damaged();
      if (payload.length === 0) break;
      yield payload;
    }
    if (readUpTo(1).length > 0) throw damaged();
  } finally {
    if (fd !== 0) closeSync(fd);
  }
}
