// The flags that a file was read with. A running state cannot read that file again, so they must stay as they were.
import type { InputOptions } from '../../formats/options.js';

/** Each flag that was given, with its value as JSON. */
export type FileFlags = Record<string, string | undefined>;

/** These pick rows or cells, so to add one, or to leave it out, is a change too. */
const PICKING = {
  '--sheet': 'sheet',
  '--records': 'records',
  '--pattern': 'pattern',
  '--skip': 'skip',
  '--footer': 'footer',
  '--comment': 'comment',
  '--no-header': 'header',
  '--columns': 'columns',
  '--na': 'na',
} satisfies Record<string, keyof InputOptions>;

/** These settle what a file leaves in doubt, and a new file may need one that the others did not. */
const SETTLING = {
  '--from': 'from',
  '--delimiter': 'delimiter',
  '--quote': 'quote',
  '--escape': 'escape',
  '--encoding': 'encoding',
  '--header-rows': 'headerRows',
  '--total-rows': 'totalRows',
} satisfies Record<string, keyof InputOptions>;

export function fileFlagsOf(options: InputOptions): FileFlags {
  const given = Object.entries({ ...PICKING, ...SETTLING }).filter(([, name]) => (options[name] ?? true) !== true);
  return Object.fromEntries(given.map(([flag, name]) => [flag, JSON.stringify([options[name]].flat())]));
}

/** A flag under which a file may give other rows than it did. */
export function changedFlag(earlier: FileFlags, now: FileFlags): string | undefined {
  const inBoth = Object.keys(SETTLING).filter((flag) => flag in earlier && flag in now);
  return [...Object.keys(PICKING), ...inBoth].find((flag) => earlier[flag] !== now[flag]);
}
