// Texts that outlive their batch. They stay in the kernel's memory, where they can be joined and written.
import { copyInto } from '../../base/arrays.js';
import { kernel } from '../../kernel/instance.js';
import { KeptIntegers } from '../../kernel/kept.js';
import { inRuns } from '../../kernel/ranges.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import { gatherBytes, gatherSpans } from '../rows/selection.js';
import { NO_TEXT, pack, totalLength } from './spans.js';
import { CellType, Texts } from './texts.js';

/** What a chunk takes beyond its texts, and a slot beyond its text. */
const CHUNK_OVERHEAD = 96;
const SLOT_BYTES = 12;
const SMALL_LOG_BYTES = 4 * 2 ** 20;

abstract class TextStore {
  length = 0;
  protected readonly spans = new KeptIntegers();
  protected types?: Uint8Array;
  private readonly typeRoom = new KeptIntegers();
  private readonly chunks: Buffer[] = [];
  protected chunkBytes = 0;
  /** What the chunks took when they were last compacted. */
  protected liveBytes = 0;
  /** Whether the texts lie in the order of their slots. */
  protected isInOrder = false;

  /** The memory in use, bookkeeping included. */
  get bytes(): number {
    return this.chunkBytes + this.length * SLOT_BYTES;
  }

  take(slots: Int32Array): Texts {
    return Texts.ofSpans(gatherSpans(this.spans.array, slots), this.types && gatherBytes(this.types, slots));
  }

  free(): void {
    release(this.chunks.splice(0));
    this.spans.free();
    this.typeRoom.free();
  }

  protected reserve(length: number, hasTypes: boolean): void {
    this.length = length;
    this.spans.grow(length * 2);
    if (this.types ? this.types.length >= length : !hasTypes) return;
    const { buffer, byteOffset, byteLength } = this.typeRoom.grow(Math.ceil(length / 4));
    this.types = new Uint8Array(buffer, byteOffset, byteLength);
  }

  /** Copies texts to a new chunk, and gives their spans there. */
  protected keep(spans: Int32Array): Int32Array {
    const packed = pack(spans, kernel.allocate);
    this.chunks.push(packed.bytes);
    this.chunkBytes += packed.bytes.length + CHUNK_OVERHEAD;
    return packed.spans;
  }

  protected point(slots: Int32Array, spans: Int32Array): void {
    kernel.scatterEights(this.keep(spans).byteOffset, scratch.place(slots), slots.length, this.spans.array.byteOffset);
  }

  /** Moves the live texts to new chunks, once the chunks take twice so many bytes. Says whether it did. */
  protected compactIfDoubled(bytes: number): boolean {
    if (this.chunkBytes <= 2 * (bytes + CHUNK_OVERHEAD)) return false;
    const old = this.chunks.splice(0);
    this.chunkBytes = 0;
    inRuns(this.length, (slots) => {
      const last = this.spans.array[2 * slots[slots.length - 1]];
      withScratch(() => this.point(slots, gatherSpans(this.spans.array, slots)));
      // Chunks that have been passed make room for the next, so the texts are never held twice.
      const passed = this.isInOrder ? old.findIndex((chunk) => holds(chunk, last)) : 0;
      release(old.splice(0, passed));
    });
    release(old);
    this.liveBytes = this.chunkBytes;
    return true;
  }
}

/** Texts that are added to the end, and may be weeded. */
export class TextLog extends TextStore {
  protected override isInOrder = true;

  append(texts: Texts): void {
    const start = this.length;
    this.reserve(start + texts.length, texts.types !== undefined);
    copyInto(this.spans.array, this.keep(texts.spans()), start * 2);
    if (texts.types) copyInto(this.types!, texts.types, start);
    else this.types?.fill(CellType.Text, start, this.length);
  }

  /** Puts these items at `start` and on, over what was there. Their bytes stay where they lie. */
  move(items: Int32Array, start: number, keepsOrder: boolean): void {
    this.isInOrder &&= keepsOrder;
    const moved = this.take(items);
    copyInto(this.spans.array, moved.spans(), start * 2);
    if (this.types) copyInto(this.types, moved.types!, start);
  }

  /** Drops all but the first so many items. In a small log that need not be `tight`, their bytes may stay for a while. */
  cut(length: number, tight: boolean): void {
    this.length = length;
    const live = totalLength(this.spans.array.subarray(0, 2 * length));
    if (this.compactIfDoubled(tight || live > SMALL_LOG_BYTES ? 0 : live)) this.isInOrder = true;
  }
}

/**
 * Numbered texts, each of which can be replaced. A slot that was never set is empty. A replaced text is left where it
 * lies until the chunks have doubled, and then the live ones are moved.
 */
export class TextSlots extends TextStore {
  /** The address of the slots' spans. Whoever points one elsewhere must `set` that slot before the text is gone. */
  get address(): number {
    return this.spans.array.byteOffset;
  }

  grow(count: number): void {
    const start = this.length;
    this.reserve(count, false);
    if (count > start) kernel.strideSpans(NO_TEXT, 0, 0, count - start, this.address + 8 * start);
  }

  /** Puts row `i` of `texts` in `slots[i]`. Of two rows for one slot, the later stays. */
  set(slots: Int32Array, texts: Texts): void {
    if (slots.length === 0) return;
    this.reserve(this.length, texts.types !== undefined);
    kernel.warm(this.address, this.length, slots.length);
    this.point(slots, texts.spans());
    if (this.types) scatterTypes(texts.types, scratch.place(slots), slots.length, this.types.byteOffset);
    this.compactIfDoubled(this.liveBytes + this.length * SLOT_BYTES);
  }
}

function holds({ byteOffset, length }: Buffer, address: number): boolean {
  return address >= byteOffset && address <= byteOffset + length;
}

function release(chunks: readonly Buffer[]): void {
  for (const chunk of chunks) kernel.release(chunk.byteOffset);
}

function scatterTypes(types: Uint8Array | undefined, slots: number, count: number, out: number): void {
  if (types) kernel.scatterOnes(scratch.place(types), slots, count, out);
  else kernel.markRows(slots, count, CellType.Text, out);
}
