import xz from 'xz-decompress';
import { messageOf } from '../../base/errors.js';
import { cutOff, undecodable, Unsupported } from './failure.js';

/**
 * The library's streams share one WebAssembly instance and take turns at it, so with two inputs open the second would
 * wait for ever. Here the turns are off, and a stream that starts beside another gets a new instance.
 */
const library = Object.assign(xz.XzReadableStream as unknown as { _getModuleInstance(): Promise<void> }, {
  _contextMutex: { acquire: () => undefined, release: () => undefined },
});
let openCount = 0;

export async function* decompress(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    if (openCount++ > 0) await library._getModuleInstance();
    const text = new xz.XzReadableStream(streamOf(chunks)) as unknown as AsyncIterable<Uint8Array>;
    for await (const { buffer, byteOffset, length } of text) yield Buffer.from(buffer, byteOffset, length);
  } catch (error) {
    throw failureBy(/error code (\d+)/.exec(messageOf(error))?.[1]) ?? error;
  } finally {
    openCount--;
  }
}

/** The library gives only the number of XZ Embedded's error. */
function failureBy(code: string | undefined): Error | undefined {
  if (code === undefined) return undefined;
  if (['2', '3', '4', '6'].includes(code))
    return new Unsupported(
      'its xz check, filter or dictionary is one that kagg does not read',
      'pipe it in through xz -dc',
    );
  return code === '8' ? cutOff() : undecodable(code);
}

/** The library takes an empty chunk for the end. */
function streamOf(chunks: AsyncIterable<Buffer>): ReadableStream<Uint8Array> {
  const source = chunks[Symbol.asyncIterator]();
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      let next = await source.next();
      while (!next.done && next.value.length === 0) next = await source.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
}
