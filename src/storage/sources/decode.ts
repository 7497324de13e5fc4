import iconv from 'iconv-lite';
import { usageError } from '../../base/errors.js';

const REPLACEMENT = Buffer.from('\ufffd');

/** Turns text in another encoding into UTF-8. */
export async function* decoded(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<Buffer> {
  if (!iconv.encodingExists(encoding)) {
    throw usageError(
      `unknown encoding "${String(encoding)}"`,
      'usual ones are windows-1252, utf-16, gbk and shift_jis',
    );
  }
  const decoder = iconv.getDecoder(encoding);
  const encode = /^(utf|ucs)/i.test(encoding) ? (text: string): Buffer => Buffer.from(text) : keepingFaults;
  for await (const chunk of chunks) yield encode(decoder.write(chunk));
  yield encode(decoder.end() ?? '');
}

/** What the decoder could not read stays invalid, so that it is refused where it is used and joins no two keys. */
function keepingFaults(text: string): Buffer {
  const bytes = Buffer.from(text);
  for (let at = bytes.indexOf(REPLACEMENT); at >= 0; at = bytes.indexOf(REPLACEMENT, at)) bytes[at] = 0xfe;
  return bytes;
}
