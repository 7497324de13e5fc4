// Builds dist/: the kernel and the parser are generated into src/, and then each entry point becomes one bundle.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import peggy from 'peggy';
import { buildKernel } from './build-kernel.js';

function buildParser() {
  const grammar = readFileSync('src/query/grammar.peggy', 'utf8');
  const options = { allowedStartRules: ['Items', 'OneItem', 'Whole'], format: 'es', output: 'source' };
  const types = `
    export class SyntaxError extends Error {
      expected: ({ type: 'other'; description: string } | { type: 'literal'; text: string } | { type: 'class' | 'end' })[];
      location: { start: { offset: number } };
    }
    export function parse(text: string, options: object): unknown;`;
  writeFileSync('src/query/grammar.generated.js', peggy.generate(grammar, options));
  writeFileSync('src/query/grammar.generated.d.ts', types);
}

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const shared = { bundle: true, platform: 'node', target: 'node20', outdir: 'dist/lib', logLevel: 'warning' };

// Node starts a CommonJS file sooner than a module, and these start on every run.
const commonJs = {
  ...shared,
  format: 'cjs',
  banner: { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename);" },
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.url': 'bundleUrl', KAGG_VERSION: JSON.stringify(version) },
};

rmSync('dist', { recursive: true, force: true });
await buildKernel();
buildParser();
await Promise.all([
  build({
    ...commonJs,
    packages: 'external',
    entryPoints: { cli: './src/cli/main.ts', worker: './src/engine/worker.ts' },
  }),
  // Spark's executors get this one file and nothing else, so it holds its dependencies too.
  build({ ...commonJs, entryPoints: { 'spark-task': './src/spark/task.ts' } }),
  build({ ...shared, format: 'esm', packages: 'external', entryPoints: ['./src/index.ts'] }),
]);
copyFileSync('src/spark/driver.py', 'dist/lib/driver.py');
