import type { Format } from '../contract.js';
import { isLogOf } from '../linewise/first-lines.js';
import { linesLayout, type LinesLayout } from '../linewise/layout.js';
import { readAsText } from '../text/format.js';
import { openingOf } from '../text/opening.js';
import { LogfmtHead } from './head.js';
import { isLogfmt } from './pairs.js';
import { LogfmtScanner } from './scanner.js';

export const logfmt: Format<LinesLayout> = {
  title: 'logfmt',
  extensions: ['logfmt'],
  ...readAsText((layout: LinesLayout, names, room) => new LogfmtScanner(layout, names, room)),

  // With no header, the pairs may be in a cell of a CSV.
  detect: (input, context) => context.options.header !== false && isLogOf(input, context, isLogfmt),

  open: (input, context) =>
    new LogfmtHead(input, context, linesLayout('logfmt', openingOf(input, context.options), context.options)),

  describe: () => ['logfmt'],
};
