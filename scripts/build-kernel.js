import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import asc from 'assemblyscript/asc';
import { kernelBindings, kernelSources } from './kernel-bindings.js';

// The memory is declared shared only because views of a shared memory stay valid when it grows.
const FLAGS = [
  ...['-O3', '--noAssert', '--runtime', 'minimal', '--use', 'abort='],
  ...['--enable', 'simd,threads,nontrapping-f2i', '--importMemory', '--sharedMemory', '--zeroFilledMemory'],
  ...['--initialMemory', '16', '--maximumMemory', '32767'],
];

function readSource(name, folder) {
  try {
    return readFileSync(path.resolve(folder, name), 'utf8').replace(/^\/\/ @inline$/gm, '@inline');
  } catch {
    return null;
  }
}

/** Compiles the kernel into a file for the command, and into a module that holds its bytes for the other bundles. */
export async function buildKernel() {
  // A profiler can name the kernel's functions only in a build that keeps their names.
  const debug = process.env.KAGG_PROFILE ? ['--debug'] : [];
  const files = kernelSources('src/kernel/assembly');
  writeFileSync('src/kernel/bindings.generated.ts', kernelBindings(files));
  const { error } = await asc.main([...files.entries, '-o', 'kernel.wasm', ...FLAGS, ...debug], {
    stderr: process.stderr,
    readFile: readSource,
    writeFile(_name, bytes) {
      const source = `export const KERNEL: string = '${Buffer.from(bytes).toString('base64')}';\n`;
      writeFileSync('src/kernel/binary.generated.ts', source);
      mkdirSync('dist/lib', { recursive: true });
      writeFileSync('dist/lib/kernel.wasm', bytes);
    },
  });
  if (error) throw error;
}
