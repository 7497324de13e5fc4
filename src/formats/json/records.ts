import { createRequire } from 'node:module';
import type ndjson from 'ndjson';

/** Records in strict JSON, as objects. Their numbers become doubles. */
export function parseRecords(records: readonly string[]): Record<string, unknown>[] {
  // Most runs never get here, so the parser is loaded only now.
  const parser = (createRequire(import.meta.url)('ndjson') as typeof ndjson).parse();
  return records.map((record) => {
    parser.write(`${record.replace(/[\r\n]/g, ' ')}\n`);
    return parser.read() as Record<string, unknown>;
  });
}
