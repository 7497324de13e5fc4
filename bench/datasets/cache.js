import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DATASETS } from './catalogue.js';
import { Random } from './random.js';

const SEED = 20240301;
const BUFFER_BYTES = 1 << 20;
const BATCH_CHARACTERS = 1 << 14;
const FIXTURES = join(import.meta.dirname, '../../fixtures');

export const DATA_FOLDER = resolve(process.env.KAGG_BENCH_DATA || join(import.meta.dirname, '../data'));

function writeLines(path, lines) {
  const descriptor = openSync(path, 'w');
  const buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  let batch = '';
  const flush = () => {
    writeFileSync(descriptor, buffer.subarray(0, buffer.write(batch)));
    batch = '';
  };

  for (const line of lines) {
    batch += line;
    if (batch.length >= BATCH_CHARACTERS) flush();
  }
  flush();
  closeSync(descriptor);
}

async function generate({ lines, rows, source, derive }, scale, path) {
  if (source) await derive(await datasetPath(source, scale), path);
  else writeLines(path, lines(new Random(SEED), Math.ceil(rows * scale)));
}

/** Generates the file if it is absent. The cache knows only name and scale: empty it after changing a generator. */
export async function datasetPath(name, scale) {
  const dataset = DATASETS[name];
  if (dataset.fixture) return join(FIXTURES, name);

  const folder = join(DATA_FOLDER, `scale-${scale}`);
  const path = join(folder, name);
  if (existsSync(path)) return path;

  console.error(`generating ${path}`);
  mkdirSync(folder, { recursive: true });
  const partial = `${path}.${process.pid}.partial`;
  try {
    await generate(dataset, scale, partial);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true, recursive: true });
  }
  return path;
}
