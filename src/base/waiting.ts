// Waiting on a number in shared memory without blocking the thread's event loop.

type WaitAsync = (cells: Int32Array, index: number, value: number, timeout: number) => { value: unknown };

/** Resolves once `isReady` holds. It is asked again whenever `cells[index]` is changed and notified. */
export async function waitUntil(cells: Int32Array, index: number, isReady: () => boolean): Promise<void> {
  for (;;) {
    const seen = Atomics.load(cells, index);
    if (isReady()) return;
    await (Atomics as unknown as { waitAsync: WaitAsync }).waitAsync(cells, index, seen, Infinity).value;
  }
}

/** Wakes all who wait on `cells[index]`. */
export function announce(cells: Int32Array, index: number): void {
  Atomics.add(cells, index, 1);
  Atomics.notify(cells, index);
}
