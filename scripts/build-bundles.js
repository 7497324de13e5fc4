import { appendFileSync, copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const COMMON = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
const SCRIPT = {
  ...COMMON,
  format: 'cjs',
  define: { 'import.meta.url': 'bundleUrl', KAGG_VERSION: JSON.stringify(version) },
};

/** Compiling takes a third of a small run's time, so what starts on every run is built for launcher.cjs. */
async function buildCached(name, entry) {
  const options = { ...SCRIPT, entryPoints: [entry], packages: 'external', minifyWhitespace: true, write: false };
  const [{ text }] = (await build(options)).outputFiles;
  // A cached script cannot import by itself.
  const body = text.replace(/(?<![\w."'`])import\(/g, 'importModule(');
  const escaped = body.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const source = `(function (require, importModule, bundleUrl) {'use strict';${escaped}})`;

  setFlagsFromString('--no-lazy');
  const script = new Script(source);
  setFlagsFromString('--lazy');
  writeFileSync(`dist/lib/${name}.bundle.js`, source);
  writeFileSync(`dist/lib/${name}.bundle.js.${process.platform}-${process.arch}.cache`, script.createCachedData());
  writeFileSync(`dist/lib/${name}.cjs`, `require('./launcher.cjs')('${name}');\n`);
}

const ZSTD = 'node_modules/@tootallnate/zstd-wasm';
const embedZstd = {
  name: 'embed-zstd',
  setup: (plugin) =>
    plugin.onLoad({ filter: /zstd-binary\.ts$/ }, () => ({
      contents: readFileSync(`${ZSTD}/dist/zstd.wasm`),
      loader: 'binary',
    })),
};

/** Spark's executors get this one file and nothing else, so it holds its dependencies, and their licences. */
async function buildSparkTask() {
  const banner = { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename);" };
  const outfile = 'dist/lib/spark-task.cjs';
  const { metafile } = await build({
    ...SCRIPT,
    entryPoints: ['./src/spark/task.ts'],
    outfile,
    banner,
    metafile: true,
    plugins: [embedZstd],
  });
  const bundled = Object.keys(metafile.outputs[outfile].inputs);
  for (const folder of new Set(bundled.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []))) {
    appendFileSync(outfile, `\n/* ${licencesOf(folder).replaceAll('*/', '* /')}*/\n`);
  }
}

/** A package's name and licence, and the text of each licence that it carries. */
function licencesOf(folder) {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder, { recursive: true }).filter(
    (path) => /licen[cs]e(\.\w+)?$/i.test(path) && !path.includes('node_modules'),
  );
  return [`${name}, ${license}\n`, ...files.map((path) => readFileSync(join(folder, path), 'utf8'))].join('\n');
}

export async function buildBundles() {
  mkdirSync('dist/lib', { recursive: true });
  copyFileSync('scripts/launcher.cjs', 'dist/lib/launcher.cjs');
  copyFileSync('src/spark/driver.py', 'dist/lib/driver.py');
  cpSync('src/cli/shells', 'dist/lib', { recursive: true });
  await Promise.all([
    buildCached('cli', './src/cli/main.ts'),
    buildCached('worker', './src/runtime/threads/worker.ts'),
    build({ ...COMMON, entryPoints: ['./src/index.ts'], outdir: 'dist/lib', format: 'esm', packages: 'external' }),
    buildSparkTask(),
  ]);
}
