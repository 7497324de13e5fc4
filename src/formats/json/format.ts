import { dataError, unlessRefused } from '../../base/errors.js';
import { TOTAL_NAME } from '../../columns/grid.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Context, Format } from '../contract.js';
import { readAsText } from '../text/format.js';
import { openingOf } from '../text/opening.js';
import { JsonHead } from './head.js';
import { isJsonLog, JSON_LINES, settleJson, type JsonLayout } from './layout.js';
import { JsonScanner } from './scanner.js';
import { refuseLastTotal } from './totals.js';

const SHAPE_NAMES = { lines: 'JSON lines', sequence: 'JSON objects in a row', array: 'a JSON array' };
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*(?:[[{"]|\]|[-\d.]+\s*,))/;

export const json: Format<JsonLayout> = {
  title: 'JSON',
  extensions: ['json', 'geojson'],
  ownOptions: ['records'],
  printsJson: true,
  ...readAsText((layout: JsonLayout, names, room) => new JsonScanner(layout, names, room)),

  detect(input, { options }) {
    if (options.delimiter) return false;
    const opening = openingOf(input, options);
    const { head, start } = opening;
    return JSON_START.test(head.toString('latin1', start, start + 4096)) || isJsonLog(opening, options);
  },

  ...variant('json'),

  describe: ({ shape, path }) => [SHAPE_NAMES[shape] + (path.length > 0 ? ` at ${path.join('.')}` : '')],

  review(findings, { mayWrap, line, selecting }, { name }) {
    if (selecting) refuseLastTotal(findings, selecting);
    if (!mayWrap || findings.rows !== 1) return;
    const hint = '--records PATH reads an array inside it; --from jsonl reads it as one row';
    throw dataError({ reason: 'this is one object, too long to see if it wraps an array', hint }, { file: name, line });
  },
};

/** To name it is to say that a lone object is a row, and no wrapper. */
export const jsonl: Format<JsonLayout> = { ...json, extensions: ['jsonl', 'ndjson'], ...variant('jsonl') };

function variant(name: string): Pick<Format<JsonLayout>, 'open' | 'joinsAs'> {
  const layoutOf = (input: OpenInput, context: Context): JsonLayout =>
    settleJson(openingOf(input, context.options, name), context);
  return {
    open: (input, context) => new JsonHead(input, context, layoutOf(input, context)),
    joinsAs(input, context) {
      // Each input's first total is judged by itself.
      if (!isBetweenBraces(input.head) || input.head.includes(TOTAL_NAME)) return undefined;
      const layout = unlessRefused(() => layoutOf(input, context));
      return layout?.start === 0 && layout.shape !== 'array' ? { ...JSON_LINES, shape: layout.shape } : undefined;
    },
  };
}

function isBetweenBraces(text: Buffer): boolean {
  return text[0] === 0x7b && /\}\s*$/.test(text.toString('latin1', Math.max(text.length - 8, 0)));
}
