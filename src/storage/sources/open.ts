import { closeSync, fstatSync } from 'node:fs';
import { dataError, withPath } from '../../base/errors.js';
import { compressionOf, decompressed } from '../codecs/registry.js';
import { openStored, soleMember } from './archives.js';
import { abortable, fileChunks, peek, spool } from './chunks.js';
import { STANDARD_INPUT } from './expand.js';
import { sizeWithoutFooter } from './footer.js';
import { HEAD_BYTES, type OpenOptions } from './options.js';
import { isParquet, isZip, refuseForeign, type Binary } from './signatures.js';
import { Snapshot } from './snapshot.js';
import { metered, needsDecoding, streamOf, textOf } from './streams.js';
import { beforeEndMark } from './text-end.js';
import type { ZipMember } from './zip.js';

/** An input whose head has been read. Its text is UTF-8, and has no footer. */
export interface OpenInput {
  name: string;
  head: Buffer;
  /** The length of its text, where that is known. */
  size?: number;
  /** A file that can be read at any offset, or else all the text in order. */
  content: { fd: number } | { chunks: AsyncIterable<Buffer>; bytesRead(): number };
  /** Its format, if it is not text. Then `content` is always a file, and holds its bytes unchanged. */
  binary?: Binary;
  /** What it was packed in, as in "zip, gzip". */
  compression?: string;
  /** It throws if the file was rewritten while it was open. */
  close(): void;
}

type Content = Pick<OpenInput, 'head' | 'size' | 'content' | 'binary'>;

/** An archive can hold itself. */
const MAX_LAYERS = 4;

export function openInput(path: string, options: OpenOptions): Promise<OpenInput> {
  return opened(path === STANDARD_INPUT ? 'stdin' : path, options, (opener) => opener.ofPath(path));
}

/** Opens a program's own stream of bytes as a pipe is opened. */
export function openChunks(name: string, chunks: AsyncIterable<Buffer>, options: OpenOptions): Promise<OpenInput> {
  return opened(name, options, (opener) => opener.ofStored(chunks));
}

async function opened(
  name: string,
  options: OpenOptions,
  open: (opener: Opener) => Promise<Content>,
): Promise<OpenInput> {
  const opener = new Opener(name, options);
  try {
    const content = await open(opener);
    return { name, ...content, compression: opener.layers.join(', ') || undefined, close: () => opener.close() };
  } catch (error) {
    opener.close();
    throw error;
  }
}

/** Takes off an input's layers until it comes to text, or to a binary format. */
class Opener {
  readonly layers: string[] = [];
  private readonly closers: (() => void)[] = [];
  private snapshot?: Snapshot;
  private bytesRead = 0;

  constructor(
    private readonly name: string,
    private readonly options: OpenOptions,
  ) {}

  async ofPath(path: string): Promise<Content> {
    const { name } = this;
    const { fd, member } = path === STANDARD_INPUT ? { fd: 0 } : await openStored(path);
    const stats = withPath(name, () => fstatSync(fd));
    if (!stats.isFile()) {
      const stream = streamOf(fd, stats);
      this.closers.push(() => stream.destroy());
      return this.ofStored(stream);
    }
    if (path !== STANDARD_INPUT) this.own(fd);
    // A file under /proc claims to be empty.
    if (stats.size === 0) return this.ofStored(fileChunks(name, fd));
    // A member has a checksum of its own, so the zip's start is not read again for each.
    const snapshot = (this.snapshot = new Snapshot(name, fd, stats, member ? 0 : HEAD_BYTES));
    // Standard input may stand anywhere in a file.
    if (path === STANDARD_INPUT) return this.ofStored(fileChunks(name, fd));
    return member ? this.ofMember(fd, member) : this.ofFile(snapshot);
  }

  /** From the bytes as they are stored, which are what progress counts. */
  ofStored(chunks: AsyncIterable<Buffer>): Promise<Content> {
    const { signal } = this.options;
    return this.ofStream(
      metered(signal ? abortable(chunks, signal) : chunks, this.name, (count) => (this.bytesRead += count)),
    );
  }

  close(): void {
    const { snapshot } = this;
    this.snapshot = undefined;
    try {
      snapshot?.refuseRewritten();
    } finally {
      for (const close of this.closers.splice(0).reverse()) close();
    }
  }

  private async ofFile({ fd, head, tail, size: storedSize }: Snapshot): Promise<Content> {
    const { name, options } = this;
    const whole = { head, size: storedSize, content: { fd } };
    if (isParquet(head)) return { ...whole, binary: 'parquet' };
    if (isZip(head)) {
      const member = await soleMember(fd, name);
      return member ? this.ofMember(fd, member) : { ...whole, binary: 'xlsx' };
    }
    if (compressionOf(head) || needsDecoding(head, options)) return this.ofStored(fileChunks(name, fd, 0, storedSize));
    refuseForeign(name, head);
    const size = sizeWithoutFooter(name, fd, storedSize - tail.length + beforeEndMark(tail), options.footer);
    return { ...whole, head: head.subarray(0, size), size };
  }

  private async ofMember(fd: number, member: ZipMember): Promise<Content> {
    const chunks = (await import('./zip.js')).memberChunks(fd, member, this.name);
    this.enter('zip');
    return this.bytesRead === 0 ? this.ofStored(chunks) : this.ofStream(chunks);
  }

  private async ofStream(chunks: AsyncIterable<Buffer>): Promise<Content> {
    const { name, snapshot } = this;
    // A pipe that stays open after one short line is text.
    const stored = await peek(chunks, (length, latest) => length >= 16 || (length > 1 && latest.at(-1) === 0x0a));
    this.closers.push(() => void stored.chunks.return!().catch(() => undefined));
    const compression = compressionOf(stored.start);
    if (compression) {
      this.enter(compression);
      return this.ofStream(decompressed(stored.chunks, compression, name));
    }
    if (isZip(stored.start) || isParquet(stored.start))
      return this.ofFile(new Snapshot(name, await spool(stored.chunks, (fd) => this.own(fd))));
    refuseForeign(name, stored.start);

    const hasGrown = this.layers.length === 0 ? snapshot?.hasGrown.bind(snapshot) : undefined;
    const text = await textOf(stored, this.options, hasGrown);
    return {
      head: text.start.subarray(0, HEAD_BYTES),
      size: text.hasEnded ? text.start.length : undefined,
      content: { chunks: text.chunks, bytesRead: () => this.bytesRead },
    };
  }

  private enter(layer: string): void {
    if (this.layers.length === MAX_LAYERS)
      throw dataError({ reason: `${this.name}: it is packed more than ${MAX_LAYERS} times over` });
    this.layers.push(layer);
  }

  private own(fd: number): void {
    this.closers.push(() => closeSync(fd));
  }
}
