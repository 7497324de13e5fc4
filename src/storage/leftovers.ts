// What a run must not leave behind, however it ends: temporary files, and processes that it started.

const pending = new Set<() => void>();
let onChange: (hasLeftovers: boolean) => void = () => undefined;

/** Registers a synchronous clean-up. The function that it returns runs it, once. */
export function track(cleanUp: () => void): () => void {
  const run = (): void => {
    if (!pending.delete(run)) return;
    cleanUp();
    if (pending.size > 0) return;
    process.off('exit', cleanUpAll);
    onChange(false);
  };
  pending.add(run);
  if (pending.size === 1) {
    process.on('exit', cleanUpAll);
    onChange(true);
  }
  return run;
}

export function cleanUpAll(): void {
  for (const run of [...pending].reverse()) run();
}

/** Lets the command catch signals only while it has something to clean up, so that Ctrl-C is otherwise instant. */
export function watchLeftovers(listener: typeof onChange): void {
  onChange = listener;
}
