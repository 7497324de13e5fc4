// `gzip -k`, `unzip`, editors and browsers leave a file beside its copy, and a folder that holds both would count their rows twice.
import { pushUnder } from '../../base/arrays.js';
import { dataError, type KaggError } from '../../base/errors.js';
import { withoutCompression } from '../codecs/registry.js';
import { peek } from './chunks.js';
import { chunksOf } from './stored-bytes.js';

const COMPARED_BYTES = 2 ** 16;

/** What editors, `sed -i`, `patch` and unfinished downloads add to a name. */
const BACKUP = /(?:~|\.~\d+~|\.(?:bak|backup|orig|save|tmp|part|partial|crdownload))$|#([^/]+)#$/i;
/** What browsers and file managers add to a name that is taken, whether or not the files are alike. */
const NAMESAKE = /(?: ?\((?:\d+|copy)\)|(?: - |[ _])copy(?: \(?\d+\)?)?)(?=[./])|(?<=^|\/)copy of /gi;
/** These also mark the next of a series, so only a file that has the bare name can be the original. */
const SUCCESSOR = / \d\d?(?=\.[^/]*$)|\.old$/i;

/** For the files of one folder or pattern. */
export async function refuseCopies(paths: readonly string[]): Promise<void> {
  const all = new Set(paths);
  const namesakes = new Map<string, string[]>();
  for (const path of paths) {
    const original = path.replace(BACKUP, '$1');
    if (original !== path && all.has(original)) throw copyFound(path, 'a backup', original);
    for (const plain of unpackedNamesOf(path)) {
      if (all.has(plain) && (await startAlike(plain, path))) throw copyFound(path, 'a compressed copy', plain);
    }
    const bare = path.replace(SUCCESSOR, '');
    const name = withoutCompression(all.has(bare) ? bare : path).replace(NAMESAKE, '');
    pushUnder(namesakes, name, path);
  }
  for (const own of namesakes.values()) if (own.length > 1) await refuseAlike(own);
}

async function refuseAlike(paths: string[]): Promise<void> {
  const { createHash } = await import('node:crypto');
  const byStart = new Map<string, string>();
  for (const path of paths.toSorted((a, b) => a.length - b.length)) {
    const start = await startOf(path);
    const digest = createHash('sha256').update(start).digest('base64');
    if (byStart.has(digest)) throw copyFound(path, 'a copy', byStart.get(digest)!);
    if (start.length > 0) byStart.set(digest, path);
  }
}

function copyFound(path: string, kind: string, original: string): KaggError {
  return dataError({
    reason: `${path} looks like ${kind} of ${original}, whose rows would count twice`,
    hint: 'a narrower pattern picks one of them; to read both, name each',
  });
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
  const { start, chunks } = await peek(chunksOf(path), (length) => length >= COMPARED_BYTES);
  await chunks.return!();
  return start.subarray(0, COMPARED_BYTES);
}
