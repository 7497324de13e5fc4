import { SetSlotStruct } from '../kernel/bindings.generated.js';
import { kernel } from '../kernel/instance.js';
import { scratch, withScratch } from '../kernel/scratch.js';
import { pack } from './texts/spans.js';
import { Texts } from './texts/texts.js';
import { Truths } from './truths.js';

/** A fixed set of texts or of doubles, which a whole column is looked up in. It holds none of the kernel's memory. */
export class MemberSet {
  private readonly mask: number;
  private readonly slots: Uint8Array;
  private readonly bytes: Uint8Array;

  constructor(members: readonly string[] | Float64Array) {
    // With so few slots in use, most rows that are no members meet an empty one at once.
    const slotCount = 2 ** Math.ceil(Math.log2(Math.max(4 * members.length, 256)));
    this.mask = slotCount - 1;
    [this.slots, this.bytes] = withScratch(() => {
      const { spans, bytes } = pack(spansOf(members instanceof Float64Array ? members : Texts.of(members)));
      const slots = scratch.bytes(slotCount * SetSlotStruct.bytes).fill(0);
      kernel.fillSet(slots.byteOffset, slotCount - 1, bytes.byteOffset, spans.byteOffset, members.length);
      return [new Uint8Array(slots), new Uint8Array(bytes)];
    });
  }

  has(column: Texts | Float64Array): Truths {
    const set = [scratch.place(this.slots), this.mask, scratch.place(this.bytes)] as const;
    const { byteOffset } = spansOf(column);
    return Truths.written(column.length, (out) => kernel.lookUpInSet(...set, byteOffset, column.length, out));
  }
}

function spansOf(column: Texts | Float64Array): Int32Array {
  if (column instanceof Texts) return column.spans();
  const spans = scratch.integers(column.length * 2);
  kernel.strideSpans(scratch.place(column), 8, 8, column.length, spans.byteOffset);
  return spans;
}
