// The frames of a saved state. docs/state-format.md specifies the format.
import { createHash, type Hash } from 'node:crypto';
import { closeSync, fstatSync, openSync, type Stats } from 'node:fs';
import { dataError, withPath, type KaggError } from '../../base/errors.js';
import { readAll } from '../../storage/descriptors.js';
import { STATE_START } from '../../storage/overwrites.js';

const VERSION = 2;
const CHECKSUM_BYTES = 32;
const MAX_FRAME_BYTES = 2 ** 32 - 1;

function lengthField(length: number): Buffer {
  const field = Buffer.alloc(8);
  field.writeUIntLE(length, 0, 6);
  return field;
}

export interface StateSink {
  readonly path: string;
  write(bytes: Uint8Array): void;
}

export class StateWriter {
  private readonly hash: Hash = createHash('sha256');

  constructor(private readonly sink: StateSink) {
    this.write(Buffer.concat([Buffer.from(STATE_START), lengthField(VERSION)]));
  }

  /** An empty frame ends the file. */
  frame(payload: Uint8Array): void {
    this.write(lengthField(payload.length));
    this.write(payload);
    this.write(this.hash.copy().digest());
  }

  private write(bytes: Uint8Array): void {
    this.hash.update(bytes);
    this.sink.write(bytes);
  }
}

/** Reads the header at once, and the pieces when asked. Each frame is checked first, so nothing damaged is decoded. */
export class StateReader {
  readonly version: number;
  readonly header: Buffer;
  readonly stats: Stats;
  private readonly hash = createHash('sha256');
  /** Standard input and pipes are read from where they stand. */
  private position?: number;
  private fd?: number;

  /** It owns `fd`, if it is given one in place of the file at `path`, unless that `isBorrowed`. */
  constructor(
    readonly path: string,
    fd = path === '-' ? 0 : withPath(path, () => openSync(path, 'r')),
    private readonly isBorrowed = fd === 0,
  ) {
    this.fd = fd;
    try {
      this.stats = withPath(path, () => fstatSync(fd));
      if (fd !== 0 && this.stats.isFile()) this.position = 0;
      this.version = this.readVersion();
      this.header = this.frame();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  *pieces(): Generator<Buffer> {
    this.fd ??= withPath(this.path, () => openSync(this.path, 'r'));
    for (let piece = this.frame(); piece.length > 0; piece = this.frame()) yield piece;
    if (this.readUpTo(1).length > 0) throw this.damaged();
    this.close();
  }

  /** Gives up the descriptor until the pieces are read. Were the file another by then, no checksum would match. */
  rest(): void {
    if (this.position !== undefined) this.close();
  }

  close(): void {
    if (this.fd !== undefined && !this.isBorrowed) closeSync(this.fd);
    this.fd = undefined;
  }

  private readVersion(): number {
    const { path } = this;
    if (this.readUpTo(STATE_START.length).toString('latin1') !== STATE_START)
      throw dataError({ reason: `${path} is not a saved state`, hint: '--save-state writes one' });
    const version = this.read(8).readBigUInt64LE();
    if (version >= 1 && version <= VERSION) return Number(version);
    throw dataError({
      reason: `${path} has format version ${version}, and this kagg reads up to ${VERSION}`,
      hint: 'it is damaged, or from a later kagg',
    });
  }

  private frame(): Buffer {
    const payload = this.read(Number(this.read(8).readBigUInt64LE()));
    if (!this.hash.copy().digest().equals(this.read(CHECKSUM_BYTES))) throw this.damaged();
    return payload;
  }

  private read(length: number): Buffer {
    const bytes = length <= MAX_FRAME_BYTES ? this.readUpTo(length) : undefined;
    if (bytes?.length !== length) throw this.damaged();
    return bytes;
  }

  private readUpTo(length: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(length);
    const count = withPath(this.path, () => readAll(this.fd!, bytes, this.position));
    if (this.position !== undefined) this.position += count;
    this.hash.update(bytes.subarray(0, count));
    return bytes.subarray(0, count);
  }

  private damaged(): KaggError {
    return dataError({ reason: `${this.path}: the saved state is damaged or cut off` });
  }
}
