// The files that a run must not replace.
import { closeSync, existsSync, fstatSync, openSync, statSync, type Stats } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { codeOf, usageError, withPath } from '../base/errors.js';
import { descriptorOf } from './descriptors.js';
import type { OutputFile } from './output-file.js';
import { readAt } from './sources/chunks.js';

export const STATE_START = 'KAGGSTAT';
/** How the files of these options start. They are seldom named as data is. */
const OWN_STARTS: Partial<Record<string, string>> = { '--save-state': STATE_START, '--rejects': '{"file":' };
const ALIKE_BYTES = 4;
const HEADER_BYTES = 4096;

/** Refuses a file to be written that is also read, under any name, or that is written twice. */
export function refuseOverwrite(written: Record<string, string | undefined>, read: readonly string[]): void {
  const targets = Object.entries(written).filter((entry): entry is [string, string] => entry[1] !== undefined);
  for (const [option, path] of targets) {
    const stats = statsOf(descriptorOf(path) ?? path);
    if (stats && !stats.isFile()) continue;
    if (stats && read.some((input) => isSame(stats, statsOf(input === '-' ? 0 : input))))
      throw usageError(
        `${option} ${path} would replace an input`,
        'write to a file outside the inputs, and remove this one if it is an earlier result',
      );
    if (descriptorOf(path) !== undefined) continue;
    const twin = targets.find(([other, otherPath]) => other !== option && resolve(otherPath) === resolve(path));
    if (twin) throw usageError(`${option} and ${twin[0]} both name ${path}`);
    if (stats && option === '--rejects' && isSame(stats, statsOf(1)))
      throw usageError(`${option} and standard output both go to ${path}`);
    if (stats && !option.includes('state') && startOf(path, STATE_START.length) === STATE_START)
      throw usageError(`${option} would replace ${path}, which is a saved state`, 'write to another file');
    if (stats && read.length > 0 && looksLikeInput(path, read[0], OWN_STARTS[option]))
      throw usageError(
        `${option} would replace ${path}, which looks like the inputs`,
        `${option} takes a file to write`,
      );
  }
}

/** Where an option's own file is forgotten before `*.csv`, it gets the first input. */
function looksLikeInput(path: string, input: string, ownStart?: string): boolean {
  if (ownStart === undefined || extname(path) !== extname(input) || !isRegular(input)) return false;
  const start = startOf(path, ownStart.length);
  return start !== '' && start !== ownStart && openingOf(start) === openingOf(startOf(input, ALIKE_BYTES));
}

/**
 * The same slip with `-o`, whose files are named as data is. `next` is the argument after its own. An earlier result may
 * have the inputs' columns too, so the new one must have others.
 */
export function refuseReplacingData({ path, staged }: OutputFile, next = ''): void {
  const areOfOnePattern = dirname(path) === dirname(next) && extname(path) === extname(next) && extname(path) !== '';
  if (!areOfOnePattern || !isRegular(path) || !isRegular(next) || (path > next && path.localeCompare(next) > 0)) return;
  const [own, inputs] = [path, next].map((file) => namesIn(startOf(file, HEADER_BYTES)));
  const results = namesIn(readAt(path, staged, 0, HEADER_BYTES).toString('latin1'));
  if (own === inputs && own !== results && /\w/.test(results))
    throw usageError(
      `--output would replace ${path}, which looks like the inputs`,
      '--output takes a file to write; remove this one if it is an earlier result',
    );
}

/** A table's first line, or the names in a first record. */
function namesIn(start: string): string {
  const [line] = start.replace(/^\[\s*/, '').split(/[\r\n]/, 1);
  return line.match(/"[^"]*"(?=\s*:)/g)?.join() ?? line;
}

/** Logs and records of one kind may differ from their first bytes on, but open alike. */
function openingOf(start: string): string {
  return /^\d/.test(start) ? '0' : /^[[{]/.test(start) ? start[0] : start.slice(0, ALIKE_BYTES);
}

function startOf(path: string, length: number): string {
  const fd = withPath(path, () => openSync(path, 'r'));
  try {
    return readAt(path, fd, 0, length).toString('latin1');
  } finally {
    closeSync(fd);
  }
}

function isRegular(path: string): boolean {
  return path !== '-' && existsSync(path) && statSync(path).isFile();
}

function isSame(one: Stats, other?: Stats): boolean {
  return one.dev === other?.dev && one.ino === other.ino;
}

/** Of a path that leads into a zip, these are the zip's. */
function statsOf(file: string | number): Stats | undefined {
  try {
    return typeof file === 'number' ? fstatSync(file) : statSync(file);
  } catch (error) {
    return codeOf(error) === 'ENOTDIR' ? statsOf(dirname(file as string)) : undefined;
  }
}
