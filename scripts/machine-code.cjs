// Keeps the kernel's optimised machine code from the build. Without it each run compiles every function that it calls
// twice, and reads its first batches with the slow code.
//
// Browsers cache WebAssembly in this form, but Node has no API for it, so V8's intrinsics are called by name. They may
// change in any version, so the file is named for the one in which the build saw them work, and no other tries them.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const wasm = join(__dirname, 'kernel.wasm');
const cache = `${wasm}.${process.versions.v8}-${process.platform}-${process.arch}.cache`;
/** The cache starts with the length of the code. */
const LENGTH_BYTES = 4;

/** V8 takes a cache only under the flags that it was made with, so they are put back. */
function withFlags(flags, step) {
  const { setFlagsFromString } = require('node:v8');
  const set = (name, isOn) => setFlagsFromString(isOn ? `--${name}` : `--no-${name}`);
  for (const name in flags) set(name, flags[name]);
  try {
    return step();
  } finally {
    for (const name in flags) set(name, !flags[name]);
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
  const stored = readFileSync(cache);
  // V8 would crash on code that has been cut short.
  if (stored.length < LENGTH_BYTES || stored.readUInt32LE() !== stored.length - LENGTH_BYTES) return undefined;
  return restore(new Uint8Array(stored.subarray(LENGTH_BYTES)).buffer, readFileSync(wasm));
}

function compiledKernel() {
  return new WebAssembly.Module(readFileSync(wasm));
}

function saveKernel() {
  const allAtOnce = { liftoff: false, 'wasm-lazy-compilation': false, 'wasm-dynamic-tiering': false };
  const code = intrinsic('SerializeWasmModule', 'kernel')(withFlags(allAtOnce, compiledKernel));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(code.byteLength);
  if (restore(code, readFileSync(wasm))) writeFileSync(cache, Buffer.concat([length, new Uint8Array(code)]));
}

module.exports = { compiledKernel, restoredKernel, saveKernel };
