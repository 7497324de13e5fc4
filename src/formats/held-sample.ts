import { readTexts, writeTexts } from '../columns/texts/spans.js';
import type { Texts } from '../columns/texts/texts.js';
import { WireReader, WireWriter } from '../columns/wire.js';

/** A column's first cells, outside the kernel. A head is asked about a column several times, and finds it only once. */
export class HeldSample {
  private readonly bytes: Uint8Array;

  /** `isSeen` is whether any of those rows has the column. */
  constructor(
    cells: Texts,
    readonly isSeen: boolean,
  ) {
    const out = new WireWriter();
    writeTexts(out, cells);
    this.bytes = out.finish();
  }

  /** In scratch memory. */
  cells(): Texts {
    return readTexts(new WireReader(this.bytes));
  }
}
