// Each test has a folder of its own, with an empty `tmp` in it for the command's temporary files.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';

let folder;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'kagg-test-'));
  mkdirSync(join(folder, 'tmp'));
});
afterEach(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));

export const pathOf = (name) => join(folder, name);
export const read = (name) => readFileSync(pathOf(name), 'utf8');
export const list = (name = '.') => readdirSync(pathOf(name)).sort();

/** Returns the file's path. */
export function write(name, content) {
  mkdirSync(dirname(pathOf(name)), { recursive: true });
  // A file that was written again a moment ago is watched for more.
  rmSync(pathOf(name), { force: true });
  writeFileSync(pathOf(name), content);
  return pathOf(name);
}
