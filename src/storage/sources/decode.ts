import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import iconv from 'iconv-lite';
import { usageError } from '../../base/errors.js';
import type { Peeked } from './chunks.js';

/** A longer string would be given fresh pages of its own. */
const PIECE_BYTES = 2 ** 15;
const REPLACEMENT = Buffer.from('\ufffd');

/** Turns text in another encoding into UTF-8. A byte order mark outranks the name, unless it may be UTF-32's. */
export async function* decoded({ start, chunks }: Peeked, named?: string): AsyncGenerator<Buffer> {
  const encoding = /^(?:utf.?32|ucs.?4)/i.test(named ?? '') ? named : (getBOMEncoding(start) ?? named);
  if (encoding === undefined) return yield* chunks;
  if (!iconv.encodingExists(encoding)) {
    throw usageError(
      `unknown encoding "${String(encoding)}"`,
      'usual ones are windows-1252, utf-16, gbk and shift_jis',
    );
  }
  const decoder = iconv.getDecoder(encoding);
  const encode = /^(utf|ucs)/i.test(encoding) ? (text: string): Buffer => Buffer.from(text) : keepingFaults;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES)
      yield encode(decoder.write(chunk.subarray(at, at + PIECE_BYTES)));
  }
  // What is left at the end is part of a character.
  yield keepingFaults(decoder.end() ?? '');
}

/** What the decoder could not read stays invalid, so that it is refused where it is used and joins no two keys. */
function keepingFaults(text: string): Buffer {
  const bytes = Buffer.from(text);
  for (let at = bytes.indexOf(REPLACEMENT); at >= 0; at = bytes.indexOf(REPLACEMENT, at)) bytes[at] = 0xfe;
  return bytes;
}
