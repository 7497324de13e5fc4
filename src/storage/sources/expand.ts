import { statSync } from 'node:fs';
import { join } from 'node:path';
import { dataError, withPath } from '../../base/errors.js';
import { compareText } from '../../base/text.js';

export const STANDARD_INPUT = '-';

/** Turns each folder and each pattern into its files, sorted by code point. No name at all means standard input. */
export async function expandInputs(names: readonly string[]): Promise<string[]> {
  if (names.length === 0) return [STANDARD_INPUT];
  const lists = await Promise.all(names.map(expand));
  return lists.flat();
}

async function expand(name: string): Promise<string[]> {
  if (name === STANDARD_INPUT) return [name];
  const mayBePattern = /[*?[{]/.test(name);
  const stats = withPath(name, () => statSync(name, { throwIfNoEntry: !mayBePattern }));
  if (stats && !stats.isDirectory()) return [name];

  const { glob } = await import('tinyglobby');
  const files = stats
    ? (await glob('**', { cwd: name })).map((file) => join(name, file))
    : await glob(name, { absolute: name.startsWith('/'), expandDirectories: false });
  if (files.length === 0)
    throw dataError({ reason: `${name}: ${stats ? 'the folder has no files' : 'no file matches'}` });
  return files.sort(compareText);
}
