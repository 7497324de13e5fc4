// V8 optimises busy JavaScript on threads of its own, once for each of kagg's. Where those have every core, that can
// take a third of the time, and most of it goes on functions that only hand batches to the kernel.
//
// The collector's flags must stay as they are. `--no-incremental-marking` implies `--no-concurrent-marking`, under which
// V8 moves objects without pausing a marker that is already at work.

type Flag = [usual: string, thrifty: string];

const INLINING: Flag = ['--max-inlined-bytecode-size-cumulative=920', '--max-inlined-bytecode-size-cumulative=150'];

/** By V8's major version, as it complains of a flag that it does not know. */
const FLAGS: Partial<Record<number, Flag[]>> = {
  11: [['--interrupt-budget=67584', '--interrupt-budget=600000'], INLINING],
  12: [['--invocation-count-for-turbofan=3000', '--invocation-count-for-turbofan=25000'], INLINING],
};

let ownsProcess = false;
let isThrifty = false;

/** The flags hold for the whole process, so the library leaves them alone. */
export function takeOverOptimiser(): void {
  ownsProcess = process.execArgv.length === 0;
}

/** Must be off while a worker starts, since V8 takes cached bytecode only under the flags that it was made with. */
export function setThrift(isOn: boolean): void {
  if (!ownsProcess || isOn === isThrifty) return;
  isThrifty = isOn;
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  for (const [usual, thrifty] of FLAGS[parseInt(process.versions.v8)] ?? []) setFlagsFromString(isOn ? thrifty : usual);
}
