import { resolve } from 'node:path';
import { KaggError, usageError } from '../../base/errors.js';
import { shellWord } from '../../base/wording.js';
import type { Context } from '../../formats/contract.js';
import { tableSource } from '../../query/rows/lookups.js';
import { expandInputs } from '../../storage/sources/expand.js';
import { openInput } from '../../storage/sources/open.js';
import { headOf, type Opened } from './binding.js';

/** The options that say how cells are written apply to a lookup table too. Those about layout do not. */
export async function openTable(name: string, context: Context): Promise<Opened> {
  const { sheet } = tableSource(name);
  const { decimal, dates, na, encoding } = context.options;
  // A row such as a total changes nothing unless its key is looked up.
  const options = { decimal, dates, na, encoding, sheet, totalRows: 'keep' as const };
  const path = await tablePath(name);
  const notify = (notice: string): void => context.notify(notice.replace(/; --.*/, ''));
  return headOf(openInput(path, options), { ...context, options, notify, prefersEvidence: true }).catch(refuseAsTable);
}

/** A table may be the one input too. Among several it was swept up by a folder or a pattern, and its rows would count. */
export async function tablePaths(names: readonly string[], inputs: readonly string[]): Promise<string[]> {
  if (names.includes('-') && [...inputs, ...names].filter((path) => path === '-').length > 1)
    throw usageError('standard input cannot be both a lookup table and another input');
  const paths = await Promise.all(names.map(tablePath));
  const others = new Set(names.length > 0 && inputs.length > 1 ? inputs.map((input) => resolve(input)) : []);
  const swept = paths.find((path, at) => tableSource(names[at]).sheet === undefined && others.has(resolve(path)));
  if (swept === undefined) return paths;
  throw usageError(
    `${swept} is both a lookup table and one of the inputs`,
    `leave it out of the inputs, or to use it as both, write --lookup - < ${shellWord(swept)}`,
  );
}

/** The one file that a table's name means, which may be a folder or a pattern, or name a sheet. */
async function tablePath(name: string): Promise<string> {
  const paths = await expandInputs([tableSource(name).path]);
  if (paths.length > 1) throw usageError(`${name} has ${paths.length} files, and a lookup table is one`);
  return paths[0];
}

/** Throws an error again, without the advice that only the input could take. */
export function refuseAsTable(error: unknown): never {
  if (!(error instanceof KaggError)) throw error;
  const hints = error.problem.hint?.split('; ') ?? [];
  if (hints.some((hint) => hint.includes('--sheet')))
    throw new KaggError({
      ...error.problem,
      hint: "--lookup 'FILE.xlsx#SHEET' names a table's sheet; --sheet is the input's",
    });
  const usable = hints.filter((hint) => !/--(?!decimal|dates|na\b|encoding|memory|on\b)\w/.test(hint));
  if (usable.length === hints.length) throw error;
  const hint = [...usable, 'a lookup table must read without options about its layout or its bad rows'].join('; ');
  throw new KaggError({ ...error.problem, hint });
}
