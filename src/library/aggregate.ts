import type { Combined } from '../runtime/combined.js';
import { combine, release } from '../runtime/reading/combine.js';
import { registryOf } from '../aggregates/custom/load.js';
import { Result } from '../runtime/finishing/result.js';
import type { Cell, Heading, Row } from '../columns/grid.js';
import { isJsonString } from '../columns/json/cells.js';
import { CellType } from '../columns/texts/texts.js';
import { USUAL_PACE, type Pace } from '../runtime/reading/pace.js';
import type { Request } from '../runtime/request.js';
import { Decimal } from '../scalars/decimal.js';
import { usageError } from '../base/errors.js';
import { tokensOf } from '../base/json-tokens.js';
import { isJsonNumber } from '../base/text.js';
import { STANDARD_INPUT } from '../storage/sources/expand.js';
import { openChunks, type OpenInput } from '../storage/sources/open.js';
import { checkOptions } from './check-options.js';
import { INPUT_NAME, ProgramInput } from './input.js';
import { AGGREGATE_RULES, type AggregateOptions } from './options.js';

/** A number that a double would change is given as a string of all its digits. */
export type Value = string | number | boolean | null | Value[] | { [member: string]: Value };

const DIRECTIONS = new Map(Object.entries({ top: 1, bottom: -1 } as const));

/** Does what the command does, and yields the result's rows. It throws a `KaggError` where the command would refuse. */
export function aggregate(options: AggregateOptions): AsyncGenerator<Record<string, Value>> {
  // The run starts at the first iteration, by when the caller may have changed its options for another.
  const copies = Object.entries(options).map(([name, given]: [string, unknown]) => [
    name,
    Array.isArray(given) && name !== 'input' ? [...(given as unknown[])] : given,
  ]);
  return aggregateAt(USUAL_PACE, Object.fromEntries(copies) as AggregateOptions);
}

export async function* aggregateAt(pace: Pace, options: AggregateOptions): AsyncGenerator<Record<string, Value>> {
  checkOptions(options, AGGREGATE_RULES);
  const { onNotice = (): void => undefined, n: size = 1, aggregator, input, signal, ...rest } = options;
  signal?.throwIfAborted();
  const list = (items: string | string[] = []): string[] => [items].flat();
  const aggregates = list(options.aggregates).join(', ');
  if (input && options.files !== undefined) throw usageError('aggregate takes files or input, not both');
  const files = input ? [STANDARD_INPUT] : list(options.files);
  if (files.length === 0) throw usageError('aggregate needs files or input', "'-' is standard input");
  const direction = DIRECTIONS.get(aggregates);
  const top = direction && { direction, size };
  if (top && (options.pivot !== undefined || options.totals || options.fill))
    throw usageError('top and bottom have no pivot, totals or fill');
  const [key, value] = [options.key, options.value].map((items) => list(items));
  const [lookup, on] = [options.lookup, options.on].map((items) => (items === undefined ? items : list(items)));
  const request = { ...rest, aggregates, top, files, key, value, lookup, on };
  // Functions cannot be sent to another thread.
  const registry = typeof aggregator === 'object' ? registryOf(aggregator) : undefined;
  const engine = typeof aggregator === 'object' ? { threads: 1 } : { aggregator };

  const own = input && new ProgramInput(input);
  const full = { ...request, ...engine };
  const open = own && (() => openOwn(own, full, signal));
  try {
    yield* rowsOf(await combine(full, { notify: onNotice }, { registry, pace, signal, open }), signal);
  } catch (error) {
    const { failure } = own ?? {};
    own?.destroy();
    signal?.throwIfAborted();
    throw failure ? failure.error : error;
  }
}

/** Objects settle the format, and only bytes have an encoding. That is known once the first item has come. */
async function openOwn(input: ProgramInput, request: Request, signal?: AbortSignal): Promise<OpenInput> {
  const open = await openChunks(INPUT_NAME, input.chunks(), {
    ...request,
    signal,
    get encoding() {
      return input.holdsBytes ? request.encoding : undefined;
    },
  });
  if (input.holdsObjects) request.from = 'jsonl';
  return open;
}

async function* rowsOf(combined: Combined, signal?: AbortSignal): AsyncGenerator<Record<string, Value>> {
  try {
    const result = await Result.of(combined);
    for await (const rows of result.batches()) {
      await combined.rejects?.commit();
      for (const row of rows) {
        signal?.throwIfAborted();
        yield objectOf(result.headings, row);
      }
    }
    await combined.rejects?.commit();
  } finally {
    await release(combined);
  }
}

function objectOf(headings: Heading[], row: Row): Record<string, Value> {
  if (headings[0].role === 'record') return valueOf(row[0]) as Record<string, Value>;
  return Object.fromEntries(headings.map(({ name }, index) => [name, valueOf(row[index])]));
}

function valueOf({ text, type }: Cell): Value {
  if (isJsonString(text, type)) return text;
  if (text === '') return null;
  if (type !== CellType.Json) return fitsDouble(text) ? Number(text) : text;
  const tokens = Array.from(tokensOf(text), (token) => token.text);
  return JSON.parse(
    tokens.map((token) => (isJsonNumber(token) && !fitsDouble(token) ? `"${token}"` : token)).join(''),
  ) as Value;
}

function fitsDouble(digits: string): boolean {
  const double = Number(digits);
  if (!Number.isFinite(double) || /e[+-]?\d{4}/i.test(digits)) return false;
  return Decimal.of(double).compare(Decimal.parse(digits)) === 0;
}
