import { ZstdDecoder } from '@tootallnate/zstd-wasm';
import { messageOf } from '../../base/errors.js';
import { cutOff, undecodable, Unsupported } from './failure.js';
import binary from './zstd-binary.js';

/** The decoder gives all that a piece holds at once, which for this much is at most 64 MiB. */
const PIECE_BYTES = 2048;
const CHUNK_BYTES = 2 ** 20;
const WINDOW_TOO_LARGE = '(code -16)';
/** The decoder does not say whether it is between frames. Only then does it read this frame as its text. */
const PROBE = { frame: Buffer.from('28b52ffd2003190000656e64', 'hex'), text: 'end' };

/** Decoders that are between frames, so that many small files share one. */
const idle: ZstdDecoder[] = [];

export function newDecoder(): Promise<ZstdDecoder> {
  return ZstdDecoder.create(binary);
}

export async function* decompress(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const decoder = idle.pop() ?? (await newDecoder());
  const output: Buffer[] = [];
  let length = 0;
  const keep = (bytes: Uint8Array): void => {
    output.push(Buffer.from(bytes));
    length += bytes.length;
  };
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      push(decoder, chunk.subarray(at, at + PIECE_BYTES), keep);
      if (length < CHUNK_BYTES && at + PIECE_BYTES < chunk.length) continue;
      length = 0;
      yield* output.splice(0);
    }
  }
  if (!isBetweenFrames(decoder)) throw cutOff();
  idle.push(decoder);
}

function push(decoder: ZstdDecoder, piece: Buffer, onOutput: (bytes: Uint8Array) => void): void {
  try {
    decoder.push(piece, onOutput);
  } catch (error) {
    if (!messageOf(error).endsWith(WINDOW_TOO_LARGE)) throw undecodable(error);
    throw new Unsupported('its zstd window passes the limit of 128 MiB', 'pipe it in through zstd -dc --long=31');
  }
}

function isBetweenFrames(decoder: ZstdDecoder): boolean {
  try {
    return Buffer.from(decoder.decode(PROBE.frame)).toString() === PROBE.text;
  } catch {
    return false;
  }
}
