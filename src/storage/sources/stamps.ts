// What tells, in a later run, whether a file is one that was read before, and still the same.
import { createHash } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { codeOf, ioError } from '../../base/errors.js';
import { archiveAround } from './archives.js';
import { STANDARD_INPUT } from './expand.js';
import { chunksOf } from './stored-bytes.js';

export interface FileStamp {
  /** Absolute, and through no link. */
  path: string;
  size: number;
  /** It outlasts a new name. A file's number is given out again once it is removed, so its birth is part of this. */
  identity: string;
  /** When its bytes were last written, which a program may set; and when anything about it changed, which none can. */
  modified: number;
  changed: number;
}

/** A pipe or a device has none. A member of a zip has its own size, and the zip's times. */
export async function stampOf(path: string): Promise<FileStamp | undefined> {
  if (path === STANDARD_INPUT) return undefined;
  try {
    return stampOfFile(path);
  } catch (error) {
    const found = codeOf(error) === 'ENOTDIR' ? await archiveAround(path) : undefined;
    const member = found?.members.get(found.inner);
    if (!member) throw ioError(path, error);
    const zip = stampOfFile(found!.archive)!;
    return {
      ...zip,
      path: `${zip.path}/${member.name}`,
      size: member.size,
      identity: `${zip.identity}/${member.name}`,
    };
  }
}

function stampOfFile(path: string): FileStamp | undefined {
  const stats = statSync(path, { bigint: true });
  if (!stats.isFile()) return undefined;
  const { ino, size, birthtimeNs, mtimeNs, ctimeNs } = stats;
  return {
    path: realpathSync.native(path),
    size: Number(size),
    identity: `${ino || realpathSync.native(path)} ${birthtimeNs || mtimeNs}`,
    modified: Number(mtimeNs / 1000n),
    changed: Number(ctimeNs / 1000n),
  };
}

/** The SHA-256 of a file's bytes, once unpacked. */
export async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunksOf(path)) hash.update(chunk);
  return hash.digest('base64url');
}

/** The digests of the starts of these sizes that a file goes on from, once unpacked. A header alone is left out. */
export async function digestsOfStarts(path: string, sizes: readonly number[]): Promise<Set<string>> {
  const [hash, digests] = [createHash('sha256'), new Set<string>()];
  const left = [...new Set(sizes)].sort((a, b) => b - a);
  let [read, header] = [0, 0];
  for await (let chunk of chunksOf(path)) {
    if (read === 0 && !/^[[{]/.test(chunk.toString('latin1', 0, 1))) header = chunk.indexOf('\n') + 1;
    while (left.length > 0 && left.at(-1)! < read + chunk.length) {
      const size = left.pop()!;
      hash.update(chunk.subarray(0, size - read));
      [chunk, read] = [chunk.subarray(size - read), size];
      if (size > header) digests.add(hash.copy().digest('base64url'));
    }
    if (left.length === 0) break;
    hash.update(chunk);
    read += chunk.length;
  }
  return digests;
}
