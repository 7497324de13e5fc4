// The flags that a file was read with. A running state cannot read that file again, so they must stay as they were.
import type { InputOptions } from '../../formats/options.js';

/** Each flag that was given, with its value as JSON. */
export type FileFlags = Record<string, string | undefined>;

/** These pick rows or cells, so to add one, or to leave it out, is a change too. Each gives nothing for its default. */
const PICKING: Record<string, (options: InputOptions) => unknown> = {
  '--sheet': ({ sheet }) => sheet,
  '--records': ({ records }) => records,
  '--pattern': ({ pattern }) => pattern,
  '--skip': ({ skip }) => skip || undefined,
  '--footer': ({ footer }) => footer || undefined,
  '--no-header': ({ header }) => header === false || undefined,
  '--header-rows': ({ headerRows }) => (headerRows === 1 ? undefined : headerRows),
  '--columns': ({ columns }) => columns,
  // A word among numbers would have been a bad row, and a new file may bring another.
  '--na': ({ na = [] }) =>
    na
      .filter((marker) => /\d/.test(marker))
      .sort()
      .join() || undefined,
};

/** These settle what a file leaves in doubt, and a new file may need one that the others did not. */
const SETTLING: typeof PICKING = {
  '--from': ({ from }) => from,
  '--delimiter': ({ delimiter }) => delimiter,
  '--quote': ({ quote }) => quote,
  '--escape': ({ escape }) => escape,
  '--encoding': ({ encoding }) => encoding,
  '--total-rows': ({ totalRows }) => totalRows,
};

export function fileFlagsOf(options: InputOptions): FileFlags {
  const values = Object.entries({ ...PICKING, ...SETTLING }).map(
    ([flag, valueIn]) => [flag, valueIn(options)] as const,
  );
  return Object.fromEntries(
    values.flatMap(([flag, value]) => (value === undefined ? [] : [[flag, JSON.stringify(value)]])),
  );
}

/** A flag under which a file may give other rows than it did. */
export function changedFlag(earlier: FileFlags, now: FileFlags): string | undefined {
  const inBoth = Object.keys(SETTLING).filter((flag) => flag in earlier && flag in now);
  return [...Object.keys(PICKING), ...inBoth].find((flag) => earlier[flag] !== now[flag]);
}
