import { closeSync, openSync } from 'node:fs';
import { withPath } from '../../base/errors.js';
import { compressionOf, decompressed } from '../codecs/registry.js';
import { archiveAround } from './archives.js';
import { fileChunks, peek } from './chunks.js';

/** The bytes of a file or of a zip's member, once unpacked. */
export async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  const found = await archiveAround(path);
  const fd = withPath(path, () => openSync(found?.archive ?? path, 'r'));
  try {
    const member = found?.members.get(found.inner);
    const stored = member ? (await import('./zip.js')).memberChunks(fd, member, path) : fileChunks(path, fd, 0);
    const { start, chunks } = await peek(stored, () => true);
    const compression = compressionOf(start);
    yield* compression ? decompressed(chunks, compression, path) : chunks;
  } finally {
    closeSync(fd);
  }
}
