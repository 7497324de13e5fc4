// `gzip -k` and `unzip` leave a file beside its packed copy, and a folder that holds both would count their rows twice.
import { dataError } from '../../base/errors.js';
import { withoutCompression } from '../codecs/registry.js';
import { peek } from './chunks.js';
import { chunksOf } from './stored-bytes.js';

const COMPARED_BYTES = 2 ** 16;

/** For the files of one folder or pattern. */
export async function refusePackedCopies(paths: readonly string[]): Promise<void> {
  const all = new Set(paths);
  for (const packed of paths) {
    for (const plain of unpackedNamesOf(packed)) {
      if (!all.has(plain) || !(await startAlike(plain, packed))) continue;
      throw dataError({
        reason: `${packed} looks like a compressed copy of ${plain}, whose rows would count twice`,
        hint: 'a narrower pattern picks one of them; to read both, name each',
      });
    }
  }
}

/** Where a file would be once unpacked. A zip's member goes beside the zip, or in a folder of its name. */
export function unpackedNamesOf(path: string): string[] {
  const unzipped = [path.replace(/[^/]*\.zip\//i, ''), path.replace(/\.zip\//i, '/')];
  return [withoutCompression(path), ...unzipped].filter((name) => name !== path);
}

export async function startAlike(one: string, other: string): Promise<boolean> {
  const start = await startOf(one);
  return start.length > 0 && start.equals(await startOf(other));
}

async function startOf(path: string): Promise<Buffer> {
  const { start, chunks } = await peek(chunksOf(path, true), (length) => length >= COMPARED_BYTES);
  await chunks.return!();
  return start.subarray(0, COMPARED_BYTES);
}
