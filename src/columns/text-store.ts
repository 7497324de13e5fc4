// Texts that outlive their batch. They stay in the kernel's memory, where they can be joined and written.
import { copyInto, grown, taken } from '../base/arrays.js';
import { integersAt, kernel } from '../kernel/instance.js';
import { KeptDoubles } from '../kernel/kept.js';
import { gatherSpans } from './selection.js';
import { pack } from './spans.js';
import { Texts } from './texts.js';

abstract class TextStore {
  /** The memory in use, bookkeeping included. */
  bytes = 0;
  protected spans = integersAt(0, 0);
  /** The room for the spans, each of which is as large as a double. */
  protected readonly room = new KeptDoubles();
  protected types?: Uint8Array;

  take(slots: Int32Array): Texts {
    return Texts.ofSpans(gatherSpans(this.spans, slots), this.types && taken(this.types, slots));
  }

  protected reserve(count: number, hasTypes: boolean): void {
    const { byteOffset, length } = this.room.grow(count);
    this.spans = integersAt(byteOffset, length * 2);
    if (hasTypes || this.types) this.types = grown(this.types ?? new Uint8Array(0), this.spans.length / 2);
  }
}

/** Numbered texts, each of which can be replaced. A slot that was never set is empty. */
export class TextSlots extends TextStore {
  grow(count: number): void {
    this.reserve(count, false);
  }

  /** A slot that was never set has no address, and gets one here: the kernel reads a little before a text too. */
  override take(slots: Int32Array): Texts {
    const texts = super.take(slots);
    const spans = texts.spans();
    const somewhere = spans.byteOffset;
    for (let at = 0; at < spans.length; at += 2) spans[at] ||= somewhere;
    return texts;
  }

  /** Puts row `i` of `texts` in `slots[i]`. */
  set(slots: Int32Array, texts: Texts): void {
    this.reserve(0, texts.types !== undefined);
    const from = texts.spans();
    const { spans, types } = this;
    for (let row = 0; row < slots.length; row++) {
      const at = 2 * slots[row];
      if (spans[at] === 0) this.bytes += 56;
      else kernel.release(spans[at]);
      this.bytes += from[2 * row + 1] - spans[at + 1];
      spans[at] = kernel.keepText(from[2 * row], from[2 * row + 1]);
      spans[at + 1] = from[2 * row + 1];
      if (types) types[slots[row]] = texts.typeAt(row);
    }
  }

  free(): void {
    for (let at = 0; at < this.spans.length; at += 2) if (this.spans[at] !== 0) kernel.release(this.spans[at]);
    this.spans = integersAt(0, 0);
    this.room.free();
  }
}

/** Texts that are only ever added to the end. */
export class TextLog extends TextStore {
  length = 0;
  private readonly chunks: number[] = [];

  append(texts: Texts): void {
    const { spans, bytes } = pack(texts.spans(), kernel.allocate);
    this.chunks.push(bytes.byteOffset);
    this.reserve(this.length + texts.length, texts.types !== undefined);
    copyInto(this.spans, spans, this.length * 2);
    if (texts.types) this.types!.set(texts.types, this.length);
    this.length += texts.length;
    this.bytes += bytes.length + texts.length * 12;
  }

  free(): void {
    for (const chunk of this.chunks.splice(0)) kernel.release(chunk);
    this.room.free();
  }
}
