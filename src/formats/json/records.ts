import { createRequire } from 'node:module';
import type ndjson from 'ndjson';
import { tokensOf } from '../../base/json-tokens.js';
import { ByteSet } from '../../columns/texts/spans.js';
import type { Texts } from '../../columns/texts/texts.js';

const NON_FINITE = /[:,[]\s*-?(?:NaN|Infinity)/;
const MAY_BE_NON_FINITE = new ByteSet(/[NI]/);

/** Valid records in strict JSON, as the kernel gives their cells: NaN is null, and an infinity a string. */
export function strictRecords(records: Texts): Texts {
  const strict = (token: string): string => token.replace(/^-?NaN$/, 'null').replace(/^-?Infinity$/, '"$&"');
  return records.patched(
    MAY_BE_NON_FINITE.find(records).filter((row) => NON_FINITE.test(records.at(row))),
    (row) => Array.from(tokensOf(records.at(row)), ({ text }) => strict(text)).join(''),
  );
}

/** Records in strict JSON, as objects. Their numbers become doubles. */
export function parseRecords(records: readonly string[]): Record<string, unknown>[] {
  // Most runs never get here, so the parser is loaded only now.
  const parser = (createRequire(import.meta.url)('ndjson') as typeof ndjson).parse();
  return records.map((record) => {
    parser.write(`${record.replace(/[\r\n]/g, ' ')}\n`);
    return parser.read() as Record<string, unknown>;
  });
}
