import { textsFromBytes, textsToBytes, totalLength } from '../columns/texts/spans.js';
import type { Texts } from '../columns/texts/texts.js';

/** A column's first cells, and whether any of those rows has the column. It lasts as long as its scratch memory. */
export interface Sample {
  cells: Texts;
  isSeen: boolean;
}

const MOST_BYTES = 4 * 2 ** 20;

/** A head is asked about a column several times. As far as there is room, its sample is found only once. */
export class HeldSamples {
  private readonly held = new Map<string, { bytes: Uint8Array; isSeen: boolean }>();
  private bytes = 0;

  /** `find` hands the sample of the column with this key to a function, and returns what that does. */
  use<T>(key: string, find: (use: (sample: Sample) => T) => T, answer: (sample: Sample) => T): T {
    const held = this.held.get(key);
    if (held) return answer({ cells: textsFromBytes(held.bytes), isSeen: held.isSeen });
    return find((sample) => {
      this.hold(key, sample);
      return answer(sample);
    });
  }

  private hold(key: string, { cells, isSeen }: Sample): void {
    if (this.bytes + totalLength(cells.spans()) > MOST_BYTES) return;
    const bytes = textsToBytes(cells);
    this.held.set(key, { bytes, isSeen });
    this.bytes += bytes.length;
  }
}
