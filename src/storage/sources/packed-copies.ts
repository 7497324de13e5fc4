// `gzip -k` leaves a file beside its compressed copy, and a folder that holds both would count their rows twice.
import { closeSync, existsSync, openSync } from 'node:fs';
import { dataError, withPath } from '../../base/errors.js';
import { compressionOf, decompressed, withoutCompression } from '../codecs/registry.js';
import { fileChunks, peek, readAt } from './chunks.js';

const COMPARED_BYTES = 2 ** 16;

/** For the files of one folder or pattern. A member of a zip, which is no file of its own, is not looked at. */
export async function refusePackedCopies(paths: readonly string[]): Promise<void> {
  const all = new Set(paths);
  for (const packed of paths) {
    const plain = withoutCompression(packed);
    if (plain === packed || !all.has(plain) || !existsSync(packed) || !(await startAlike(plain, packed))) continue;
    throw dataError({
      reason: `${packed} looks like a compressed copy of ${plain}, whose rows would count twice`,
      hint: 'a narrower pattern picks one of them; to read both, name each',
    });
  }
}

async function startAlike(plain: string, packed: string): Promise<boolean> {
  const [plainFd, packedFd] = [plain, packed].map((path) => withPath(path, () => openSync(path, 'r')));
  try {
    const own = readAt(plain, plainFd, 0, COMPARED_BYTES);
    const compression = compressionOf(readAt(packed, packedFd, 0, 16));
    if (!compression || own.length === 0) return false;
    const text = decompressed(fileChunks(packed, packedFd, 0), compression, packed);
    const { start, chunks } = await peek(text, (length) => length >= COMPARED_BYTES);
    await chunks.return!();
    return start.subarray(0, COMPARED_BYTES).equals(own);
  } finally {
    closeSync(plainFd);
    closeSync(packedFd);
  }
}
