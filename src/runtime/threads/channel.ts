import type { MessagePort, Worker } from 'node:worker_threads';
import { KaggError, problemOf, type Problem } from '../../base/errors.js';

/** An object's methods, as seen from another thread. */
export type Remote<T> = {
  [Name in keyof T as T[Name] extends (...args: never[]) => unknown ? Name : never]: T[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

type Message =
  { id: number; method: string; args: unknown[] } | { id: number; result: unknown } | { id: number; problem: Problem };

/** Calls in both directions between two threads. Byte arrays are moved, not copied: the sender loses them. */
export class Channel<Other> {
  readonly remote = new Proxy({} as Remote<Other>, {
    get: (_, method: string) => (method === 'then' ? undefined : (...args: unknown[]) => this.call(method, args)),
  });
  private readonly waiting = new Map<
    number,
    { resolve: (result: unknown) => void; reject: (error: unknown) => void }
  >();
  private lastId = 0;
  private failure?: Error;

  constructor(
    private readonly port: MessagePort | Worker,
    private readonly own: object,
  ) {
    port.on('message', (message: Message) => void this.receive(message));
  }

  /** Fails every call that waits, and every later one. */
  fail(error: Error): void {
    this.failure ??= error;
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
  }

  private call(method: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting.set(++this.lastId, { resolve, reject });
      this.send({ id: this.lastId, method, args });
    });
  }

  private async receive(message: Message): Promise<void> {
    const { id } = message;
    if ('method' in message) {
      const methods = this.own as Record<string, (...args: unknown[]) => unknown>;
      try {
        this.send({ id, result: await methods[message.method](...message.args) });
      } catch (error) {
        this.send({ id, problem: problemOf(error) });
      }
      return;
    }
    const caller = this.waiting.get(id);
    this.waiting.delete(id);
    if ('problem' in message) caller?.reject(new KaggError(message.problem));
    else caller?.resolve(message.result);
  }

  private send(message: Message): void {
    this.port.postMessage(message, buffersIn(message, []));
  }
}

function buffersIn(value: unknown, found: ArrayBuffer[]): ArrayBuffer[] {
  if (value instanceof Uint8Array) found.push(value.buffer as ArrayBuffer);
  else if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value))
    for (const member of Object.values(value)) buffersIn(member, found);
  return found;
}
