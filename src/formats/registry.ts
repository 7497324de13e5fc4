import { usageError } from '../base/errors.js';
import { withoutCompression } from '../storage/codecs/registry.js';
import type { OpenInput } from '../storage/sources/open.js';
import { access } from './access/format.js';
import { aligned } from './aligned/format.js';
import type { Context, Format, Head, Layout } from './contract.js';
import { csv, tsv } from './csv/format.js';
import { json, jsonl } from './json/format.js';
import { lines } from './lines/format.js';
import { logfmt } from './logfmt/format.js';
import { parquet } from './parquet/format.js';
import { xlsx } from './xlsx/format.js';

/** By the names that `--from` takes. An input's content is shown to them in this order. */
const REGISTRY = { csv, tsv, json, jsonl, access, logfmt, aligned, lines, xlsx, parquet };

export type FormatName = keyof typeof REGISTRY;
export const FORMAT_NAMES = Object.keys(REGISTRY) as FormatName[];

const FORMATS: readonly Format[] = Object.values(REGISTRY);
/** It reads what no format claims. */
const FALLBACK = csv;

export function formatOf(layout: Layout): Format {
  return REGISTRY[layout.format as FormatName];
}

export async function openHead(input: OpenInput, context: Context): Promise<Head> {
  const format = chooseFormat(input, context);
  for (const other of FORMATS) {
    const stray = givenOptions(other, context).find((option) => !format.ownOptions?.includes(option));
    if (stray) throw usageError(`${input.name} is not ${other.title}, so --${stray} does not apply`);
  }
  if (context.options.totalRows === 'drop' && !format.findsTotals)
    throw usageError(
      `${input.name} is ${format.title}, in which --total-rows drop cannot tell totals`,
      '--where leaves rows out by their label',
    );
  return format.open(input, context);
}

export function joinedLayoutOf(input: OpenInput, context: Context): Layout | undefined {
  return input.binary || input.size !== input.head.length
    ? undefined
    : chooseFormat(input, context).joinsAs?.(input, context);
}

/** A binary format is known by its content. Any other is the flag's, else the extension's, else that of an option which only it takes, else the content's. */
function chooseFormat(input: OpenInput, context: Context): Format {
  const { from } = context.options;
  if (input.binary) return REGISTRY[input.binary];
  if (from) return REGISTRY[from];
  const extension = /\.(\w+)$/.exec(withoutCompression(input.name))?.[1].toLowerCase() ?? '';
  const implied = FORMATS.find((format) => givenOptions(format, context).length > 0);
  // No name speaks against a format that has no extension of its own.
  if (implied?.extensions.length === 0) return implied;
  return (
    FORMATS.find(({ extensions }) => extensions.includes(extension)) ??
    implied ??
    FORMATS.find((format) => format.detect?.(input, context)) ??
    FALLBACK
  );
}

function givenOptions({ ownOptions = [] }: Format, { options }: Context): typeof ownOptions {
  return ownOptions.filter((option) => options[option] !== undefined);
}
