// A program's own input, as bytes for the engine. Objects go in as JSON lines, so they are read as a file of them is.
import { setImmediate } from 'node:timers/promises';
import { dataError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';

/** Bytes or text in chunks, as a stream gives them, or else objects, one for each row. */
export type Input = Uint8Array | Iterable<Uint8Array | string | object> | AsyncIterable<Uint8Array | string | object>;

export const INPUT_NAME = 'input';
const CHUNK_LENGTH = 2 ** 16;
const LINES_HINT = 'texts are joined as they come, so add a line end to each that is a line';

export class ProgramInput {
  /** What the program's own iterator threw. */
  failure?: { error: unknown };
  holdsObjects = false;
  holdsBytes = false;

  constructor(private readonly input: Input) {}

  /** The first item says whether the input holds objects, before the first chunk is given. */
  async *chunks(): AsyncGenerator<Buffer> {
    const lines = (await import('ndjson')).default.stringify();
    let pending = '';
    let count = 0;
    let mayBeLines = false;
    for await (const item of this.items()) {
      const isChunk = typeof item === 'string' || item instanceof Uint8Array;
      if (++count === 1) this.holdsObjects = !isChunk;
      this.holdsBytes ||= item instanceof Uint8Array;
      if (isChunk === this.holdsObjects || !(isChunk || isRecord(item))) throw this.strayItem(count);
      mayBeLines = (count === 1 || mayBeLines) && isBareLine(item, count);
      if (typeof item === 'string') {
        // A text may have been cut between the halves of a character.
        const text = pending + item;
        pending = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
        yield Buffer.from(text.slice(0, text.length - pending.length));
      } else if (isChunk) {
        // A program may fill its buffer again.
        yield Buffer.from(item);
      } else {
        lines.write(faithful(item, count));
        pending += lines.read() as string;
        if (pending.length < CHUNK_LENGTH) continue;
        yield Buffer.from(pending);
        pending = '';
        // An iterator that does no I/O gives timers no turn, and one of them may end the run.
        await setImmediate();
      }
    }
    if (mayBeLines && count > 1) throw dataError({ reason: `${INPUT_NAME}: no text ends its line`, hint: LINES_HINT });
    yield Buffer.from(pending);
  }

  /** Stops a Node stream that is waiting for data, which ending its iterator would not. */
  destroy(): void {
    (this.input as { destroy?: () => void }).destroy?.();
  }

  private async *items(): AsyncGenerator<unknown> {
    try {
      yield* this.input instanceof Uint8Array ? [this.input] : this.input;
    } catch (error) {
      this.failure = { error };
      throw error;
    }
  }

  private strayItem(count: number): Error {
    return dataError({
      reason: `${INPUT_NAME}: item ${count} is not ${this.holdsObjects ? 'a plain object' : 'bytes or text'}`,
    });
  }
}

/** JSON needs no line end, and may be cut anywhere. */
function isBareLine(item: unknown, count: number): boolean {
  return typeof item === 'string' && !/[\r\n]/.test(item) && !(count === 1 && /^\s*(?:[[{]|$)/.test(item));
}

function isRecord(item: unknown): boolean {
  return typeof item === 'object' && item !== null && !(Symbol.iterator in item);
}

/** A value that JSON keeps: it has no bigint, and would make null of an infinity and `{}` of a map or a set. */
function faithful(value: unknown, line: number, depth = 0): unknown {
  if (typeof value === 'bigint' || value === Infinity || value === -Infinity) return String(value);
  if (typeof value !== 'object' || value === null || 'toJSON' in value) return value;
  if (depth > LIMITS.jsonDepth)
    throw dataError({ reason: 'the object holds itself, or is nested too deeply' }, { file: INPUT_NAME, line });
  if (value instanceof Map) return faithful(Object.fromEntries(value), line, depth + 1);
  if (Symbol.iterator in value)
    return Array.from(value as Iterable<unknown>, (item) => faithful(item, line, depth + 1));
  let copy: Record<string, unknown> | undefined;
  for (const [name, member] of Object.entries(value)) {
    const kept = faithful(member, line, depth + 1);
    if (!Object.is(kept, member)) (copy ??= { ...value })[name] = kept;
  }
  return copy ?? value;
}
