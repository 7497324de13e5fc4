import type { Delivery } from './partition-reader.js';

interface Waiting {
  delivery: Delivery;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** Handles one input's deliveries one at a time, in the order of their partitions. */
export class Sequencer {
  private readonly waiting = new Map<number, Waiting[]>();
  private turn = 0;
  private isAbandoned = false;

  constructor(private readonly handle: (delivery: Delivery) => void) {}

  /** Resolves once the delivery has been handled, which holds back a thread that runs ahead. */
  deliver(delivery: Delivery): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.isAbandoned) return resolve();
      const queue = this.waiting.get(delivery.partition) ?? [];
      this.waiting.set(delivery.partition, [...queue, { delivery, resolve, reject }]);
      this.drain();
    });
  }

  /** Releases all who wait, when a partition may never come. */
  abandon(): void {
    this.isAbandoned = true;
    for (const { resolve } of [...this.waiting.values()].flat()) resolve();
    this.waiting.clear();
  }

  private drain(): void {
    for (let next = this.takeNext(); next; next = this.takeNext()) {
      try {
        this.handle(next.delivery);
        next.resolve();
      } catch (error) {
        next.reject(error);
      }
      if (next.delivery.isLast) this.waiting.delete(this.turn++);
    }
  }

  private takeNext(): Waiting | undefined {
    return this.waiting.get(this.turn)?.shift();
  }
}
