// V8 optimises busy JavaScript on threads of its own, once for each of kagg's. Where those have every core, that can
// take a third of the time, and most of it goes on functions that only hand batches to the kernel.

/** By V8's major version, as it complains of a flag that it does not know: each flag's own value, and a thriftier one. */
const FLAGS: Record<number, Record<string, [usual: number, thrifty: number]>> = {
  11: { 'interrupt-budget': [67_584, 600_000], 'max-inlined-bytecode-size-cumulative': [920, 150] },
  12: { 'invocation-count-for-turbofan': [3000, 25_000], 'max-inlined-bytecode-size-cumulative': [920, 150] },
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
  const flags = FLAGS[parseInt(process.versions.v8)] ?? {};
  for (const [name, [usual, thrifty]] of Object.entries(flags))
    setFlagsFromString(`--${name}=${isOn ? thrifty : usual}`);
}
