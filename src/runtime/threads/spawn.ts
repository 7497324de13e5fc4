import type { Worker } from 'node:worker_threads';
import { bundledFile } from '../../storage/bundled.js';

export function spawnWorker(): Worker {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  // Left to itself, Node would pipe the worker's output to process.stdout, and so make that non-blocking.
  return new Worker(bundledFile('worker.cjs'), { stdout: true, stderr: true, execArgv: [] });
}
