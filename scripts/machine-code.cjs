// Keeps the kernel's optimised machine code from the build. Without it each run compiles every function that it calls
// twice, and reads its first batches with the slow code.
//
// Browsers cache WebAssembly in this form, but Node has no API for it, so V8's intrinsics are called by name. They may
// change in any version, so the file is named for the one in which the build saw them work, and no other tries them.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const wasm = join(__dirname, 'kernel.wasm');
const cache = `${wasm}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;

/** V8 takes a cache only under the flags that it was made with, so they are put back. */
function withFlags(flags, step) {
  const { setFlagsFromString } = require('node:v8');
  const setAll = (isUndone) => {
    for (const [name, isOn] of Object.entries(flags)) setFlagsFromString(`--${isOn === isUndone ? 'no-' : ''}${name}`);
  };
  setAll(false);
  try {
    return step();
  } finally {
    setAll(true);
  }
}

function intrinsic(name, ...parameters) {
  return withFlags(
    { 'allow-natives-syntax': true },
    () => new Function(...parameters, `return %${name}(${parameters})`),
  );
}

/** Gives nothing if the processor's features or V8's flags are not those of the build. */
function restore(code, bytes) {
  return intrinsic('DeserializeWasmModule', 'code', 'bytes')(code, bytes);
}

/** Threads that compile the same bytes afterwards get this module's code. */
function restoredKernel() {
  // Node's own options can change how memory accesses must be checked, and the cache does not record that.
  const hasOptions = process.execArgv.length > 0 || Boolean(process.env.NODE_OPTIONS);
  if (hasOptions || !existsSync(cache)) return undefined;
  // A file this large is read into a buffer of its own.
  return restore(readFileSync(cache).buffer, readFileSync(wasm));
}

function compiledKernel() {
  return new WebAssembly.Module(readFileSync(wasm));
}

function saveKernel() {
  const allAtOnce = { liftoff: false, 'wasm-lazy-compilation': false, 'wasm-dynamic-tiering': false };
  const code = intrinsic('SerializeWasmModule', 'kernel')(withFlags(allAtOnce, compiledKernel));
  if (restore(code, readFileSync(wasm))) writeFileSync(cache, new Uint8Array(code));
}

module.exports = { compiledKernel, restoredKernel, saveKernel };
