// Versions and IP addresses, which go by their numbers one after another. Results are in scratch memory.
import { bytesAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { totalLength } from './spans.js';
import { Texts } from './texts.js';

export { FEWEST_VERSION_NUMBERS } from '../../kernel/bindings.generated.js';

/** Either side of every byte that a version's rank can start with. */
const [BEFORE, AFTER] = Buffer.from('!~');

/** For each text, up to `FEWEST_VERSION_NUMBERS`. One that is no version has none. */
export function numbersInVersions(texts: Texts): Uint8Array {
  const counts = scratch.address(texts.length);
  kernel.countVersionNumbers(texts.spans().byteOffset, texts.length, counts);
  return bytesAt(counts, texts.length);
}

/** Texts that sort as the versions do. Those that are none come last in that direction, and missing ones stay missing. */
export function versionRanks(texts: Texts, isDescending: boolean): Texts {
  const [spans, out] = [texts.spans(), scratch.integers(2 * texts.length)];
  const room = scratch.address(4 * totalLength(spans));
  kernel.writeVersionRanks(spans.byteOffset, texts.length, isDescending ? BEFORE : AFTER, room, out.byteOffset);
  return Texts.ofSpans(out);
}
