import { usageError } from '../../base/errors.js';
import { settleCsv } from '../csv/layout.js';
import { settleJson } from '../json/layout.js';
import { afterLines, type Layout } from './layout.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { InputOptions } from '../options.js';

type Format = NonNullable<InputOptions['from']>;

const EXTENSIONS: Partial<Record<string, Format>> = {
  csv: 'csv',
  psv: 'csv',
  tsv: 'tsv',
  tab: 'tsv',
  jsonl: 'jsonl',
  ndjson: 'jsonl',
  json: 'json',
  geojson: 'json',
};

/** The start of an input, from which its layout is settled. */
export interface Opening {
  name: string;
  head: Buffer;
  /** Whether the head is all there is. */
  isWhole: boolean;
  /** After the byte order mark and `--skip`. */
  start: number;
  /** What the flag or the extension says. */
  format?: Format;
}

/** The format is the flag's, else the extension's, else the content's. */
export function settleLayout(input: OpenInput, options: InputOptions, notify: (notice: string) => void): Layout {
  const { name, head } = input;
  const isWhole = input.size === head.length;
  const start = afterLines(head, head.toString('utf8', 0, 3) === '\ufeff' ? 3 : 0, options.skip ?? 0);
  if (start === head.length && !isWhole) throw usageError(`${name}: --skip reaches past the limit of 1 MiB`);

  const extension = /\.(\w+)(?:\.gz)?$/i.exec(name)?.[1].toLowerCase() ?? '';
  const format = options.from ?? (Object.hasOwn(EXTENSIONS, extension) ? EXTENSIONS[extension] : undefined);
  const opening = { name, head, isWhole, start, format };
  const looksLikeJson = /^\s*(?:\{\s*["}]|\[\s*(?:[[{"]|\]|[-\d.]+\s*,))/.test(
    head.toString('latin1', start, start + 4096),
  );
  const isJson = format
    ? format.startsWith('json')
    : options.records !== undefined || (looksLikeJson && !options.delimiter);
  if (!isJson && options.records !== undefined) throw usageError(`${name} is not JSON, so --records does not apply`);
  return isJson ? settleJson(opening, options) : settleCsv(opening, options, notify);
}
