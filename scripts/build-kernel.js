import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import asc from 'assemblyscript/asc';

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

/** Compiles the kernel into a module that holds its bytes, so that every bundle carries it. */
export async function buildKernel() {
  // A profiler can name the kernel's functions only in a build that keeps their names.
  const debug = process.env.KAGG_PROFILE ? ['--debug'] : [];
  const { error } = await asc.main(['src/kernel/assembly/index.ts', '-o', 'kernel.wasm', ...FLAGS, ...debug], {
    stderr: process.stderr,
    readFile: readSource,
    writeFile(_name, bytes) {
      const names = WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ name }) => `'${name}'`);
      const lines = [
        `export type KernelExport = ${names.join(' | ')};`,
        `export const KERNEL: string = '${Buffer.from(bytes).toString('base64')}';`,
      ];
      writeFileSync('src/kernel/binary.generated.ts', `${lines.join('\n')}\n`);
    },
  });
  if (error) throw error;
}
