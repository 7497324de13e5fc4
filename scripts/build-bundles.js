import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  copyFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const { version, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const COMMON = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
const SCRIPT = {
  ...COMMON,
  format: 'cjs',
  define: { 'import.meta.url': 'bundleUrl', KAGG_VERSION: JSON.stringify(version) },
};
const OWN_URL = { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename);" };

/** Each entry evaluates only the modules that it imports. */
const ENTRIES = `
  exports.cli = (worker) => require('./src/cli/main.ts').main(worker);
  exports.worker = () => require('./src/runtime/threads/worker.ts');`;
/** As modules, these would take each thread as long to load as a million rows take to read. */
const FOR_PARQUET = ['hyparquet', 'hysnappy'];
/** Nearly every run needs the others, and finding and compiling them would take a tenth of a small one. */
const EMBEDDED = ['commander', 'csv-parse', 'fastest-levenshtein', ...FOR_PARQUET];
/** Loading bytecode costs by its size, so only what such runs need is cached. The rest is compiled when it is called. */
const REHEARSALS = [
  ['count,sum,mean,min,max', '-k', 'name', '-v', 'score', 'fixtures/grades.csv'],
  [
    'sum(price*qty) as revenue',
    '-k',
    'region',
    '-w',
    'qty > 1',
    '--sort',
    '-revenue',
    '--to',
    'table',
    'fixtures/orders.csv',
  ],
  ['sum(amount where note = "paid, in full")', '-k', 'payer,month(date)', 'fixtures/quoted.csv'],
  ['count,mean', '-k', 'req.path,day(ts)', '-v', 'ms', '-j', '2', '-p', '2', 'fixtures/access.jsonl'],
];

/** Commander loads this, and with it Node's sockets and streams, for a kind of subcommand that kagg does not have. */
const withoutSpawning = {
  name: 'without-spawning',
  setup(plugin) {
    plugin.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules.commander/.test(importer) ? { path, namespace: 'unused' } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};

const withLaunchersKernel = {
  name: 'with-launchers-kernel',
  setup: (plugin) =>
    plugin.onLoad({ filter: /kernel.module\.ts$/ }, () => ({
      contents: 'export const kernelModule = launchersKernel;',
    })),
};

/** The command and its workers, as one script for launcher.cjs. */
async function buildCommand() {
  const { outputFiles, metafile } = await build({
    ...SCRIPT,
    stdin: { contents: ENTRIES, resolveDir: '.' },
    external: Object.keys(dependencies).filter((name) => !EMBEDDED.includes(name)),
    plugins: [withoutSpawning, withLaunchersKernel],
    // A profile needs the names of functions.
    minify: !process.env.KAGG_PROFILE,
    metafile: true,
    write: false,
  });
  // A cached script cannot import by itself.
  const body = outputFiles[0].text.replace(/(?<![\w."'`])import\(/g, 'importModule(');
  const source = `(function (require, importModule, bundleUrl, launchersKernel, exports = {}) {${body};return exports})${licenceNotes(metafile)}`;
  const escaped = source.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  for (const stale of readdirSync('dist/lib').filter((name) => name.endsWith('.cache')))
    rmSync(join('dist/lib', stale));
  writeFileSync('dist/lib/kagg.bundle.js', `'use strict';${escaped}`);
  writeFileSync('dist/lib/worker.cjs', "require('./launcher.cjs').worker();\n");
  cacheMachineCode();
  for (const args of REHEARSALS) execFileSync(process.execPath, ['scripts/rehearse.cjs', ...args], { env: {} });
}

function buildHeadStart() {
  const files = { entryPoints: ['scripts/cli.cjs'], outfile: 'dist/lib/cli.cjs', external: ['./launcher.cjs'] };
  return build({ ...SCRIPT, ...files, banner: OWN_URL });
}

/** It has a process of its own, which a V8 with other intrinsics may end. The command runs without this cache too. */
function cacheMachineCode() {
  const { status } = spawnSync(process.execPath, ['-e', "require('./dist/lib/machine-code.cjs').saveKernel()"], {
    env: {},
  });
  if (status !== 0)
    console.warn(`Node ${process.version} cannot cache the kernel's machine code, so each run will compile it`);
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
  const outfile = 'dist/lib/spark-task.cjs';
  const { metafile } = await build({
    ...SCRIPT,
    entryPoints: ['./src/spark/task.ts'],
    outfile,
    banner: OWN_URL,
    metafile: true,
    plugins: [embedZstd],
  });
  appendFileSync(outfile, licenceNotes(metafile));
}

/** A comment for each package that a bundle holds. */
function licenceNotes({ outputs }) {
  const bundled = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(bundled.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...folders].map((folder) => `\n/* ${licencesOf(folder).replaceAll('*/', '* /')}*/\n`).join('');
}

/** A package's name and licence, and the text of each licence that it carries. */
function licencesOf(folder) {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder, { recursive: true }).filter(
    (path) => /licen[cs]e(\.\w+)?$/i.test(path) && !path.includes('node_modules'),
  );
  return [`${name}, ${license}\n`, ...files.map((path) => readFileSync(join(folder, path), 'utf8'))].join('\n');
}

/** In one file every package would be imported at once, so what is loaded only when used is split off. */
function buildLibrary() {
  const split = { splitting: true, chunkNames: 'index-[hash]' };
  return build({
    ...COMMON,
    ...split,
    entryPoints: ['./src/index.ts'],
    outdir: 'dist/lib',
    format: 'esm',
    packages: 'external',
  });
}

export async function buildBundles() {
  mkdirSync('dist/lib', { recursive: true });
  for (const name of ['launcher.cjs', 'machine-code.cjs']) copyFileSync(`scripts/${name}`, `dist/lib/${name}`);
  copyFileSync('src/spark/driver.py', 'dist/lib/driver.py');
  cpSync('src/cli/shells', 'dist/lib', { recursive: true });
  await Promise.all([buildHeadStart(), buildCommand(), buildLibrary(), buildSparkTask()]);
}
