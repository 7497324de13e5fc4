import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const BENCH = join(import.meta.dirname, '..');
const MODULES = join(BENCH, 'node_modules');

export const { dependencies: PEER_VERSIONS } = readManifest(BENCH);

function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

function isInstalled(name, version) {
  const folder = join(MODULES, name);
  return existsSync(folder) && readManifest(folder).version === version;
}

function npm(args, cwd) {
  return execFileSync('npm', args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

/** Polars' binaries run on Node 20 but declare Node 22, so there npm leaves them out, even under --force. */
function unpackPolarsBinary() {
  const name = `nodejs-polars-${process.platform}-${process.arch}${process.platform === 'linux' ? '-gnu' : ''}`;
  const version = readManifest(BENCH).optionalDependencies[name];
  if (!version || isInstalled(name, version)) return;

  const staging = join(MODULES, '.staging-polars');
  mkdirSync(staging, { recursive: true });
  const tarball = npm(['pack', '--loglevel=error', `${name}@${version}`], staging).trim();
  execFileSync('tar', ['-xzf', tarball], { cwd: staging });
  renameSync(join(staging, 'package'), join(MODULES, name));
  rmSync(staging, { recursive: true });
}

export function installPeers() {
  if (!Object.entries(PEER_VERSIONS).every(([name, version]) => isInstalled(name, version))) {
    console.error('installing DuckDB and Polars');
    // This follows the lock file. `npm ci` refuses it, for lacking some of Polars' optional platform packages.
    npm(['install', '--no-save', '--prefix', BENCH, '--no-audit', '--no-fund'], BENCH);
  }
  try {
    unpackPolarsBinary();
  } catch (error) {
    console.error(`Polars will not run: ${error.message}`);
  }
}
