// The submitter and each task open an input for themselves, perhaps minutes apart, and must find the same rows.
import { crc32 } from 'node:zlib';
import { dataError } from '../base/errors.js';
import type { OpenInput } from '../storage/sources/open.js';

/** What the submitter saw of an input. `size` is that of the text, for a file that can be read at any offset. */
export interface Sighting {
  size?: number;
  headBytes: number;
  headCrc: number;
}

export function sightingOf({ content, size, head }: OpenInput): Sighting {
  return { size: 'fd' in content ? size : undefined, headBytes: head.length, headCrc: crc32(head) };
}

/** An input as it was seen. A text that has grown since is read as far as it went then. */
export function asSeen(open: OpenInput, { size, headBytes, headCrc }: Sighting): OpenInput {
  const head = open.head.subarray(0, headBytes);
  const fits = size === undefined || (open.binary ? open.size === size : open.size! >= size);
  if (!fits || crc32(head) !== headCrc)
    throw dataError({ reason: `${open.name} has been rewritten, or is another file on an executor` });
  return { ...open, head, size: size ?? open.size };
}
