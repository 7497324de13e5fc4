import { usageError } from '../../base/errors.js';
import { regexOf } from '../../base/regex.js';
import type { Format } from '../contract.js';
import { readAsLines } from '../linewise/head.js';
import { linesLayout, type NamedLayout } from '../linewise/layout.js';
import { PatternScanner, WholeLineScanner } from './scanners.js';

interface PatternLayout extends NamedLayout {
  pattern?: string;
}

/** Each line is one cell, or has a cell for each named group of `--pattern`. */
export const lines: Format<PatternLayout> = {
  title: 'plain lines',
  extensions: [],
  ownOptions: ['pattern'],
  ...readAsLines<PatternLayout>(
    (opening, { options }) => {
      const { pattern } = options;
      const names = pattern === undefined ? ['line'] : groupNames(regexOf(pattern));
      return { ...linesLayout('lines', opening, options), names, pattern };
    },
    (layout, room) =>
      layout.pattern === undefined
        ? new WholeLineScanner(layout, room, 0)
        : new PatternScanner(layout, room, regexOf(layout.pattern, 's')),
  ),

  describe: ({ pattern }) => [pattern === undefined ? 'plain lines' : 'lines that match --pattern'],
};

function groupNames({ source, flags }: RegExp): string[] {
  const names = Object.keys(new RegExp(`|${source}`, flags).exec('')!.groups ?? {});
  if (names.length > 0) return names;
  throw usageError('--pattern has no named group', String.raw`each one is a column, as in 'took (?<ms>\d+)'`);
}
