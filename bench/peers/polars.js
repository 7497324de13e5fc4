import { readFileSync } from 'node:fs';
import pl from 'nodejs-polars';
import { WORKLOADS } from '../workloads.js';

const [name, input, output] = process.argv.slice(2);
const workload = WORKLOADS[name];

const TYPES = { text: pl.Utf8, number: pl.Float64 };

function typeOf(member) {
  if (typeof member === 'string') return TYPES[member];
  return pl.Struct(Object.entries(schema(member)).map(([name, type]) => new pl.Field(name, type)));
}

function schema(members) {
  return Object.fromEntries(Object.entries(members).map(([name, member]) => [name, typeOf(member)]));
}

function scan({ piped, members, headerless }) {
  // Polars maps its input into memory, so it cannot scan a pipe.
  if (piped) return pl.readCSV(readFileSync(0)).lazy();
  if (members) return pl.scanJson(input, { schema: schema(members) });
  if (!headerless) return pl.scanCSV(input);

  const names = headerless.columns.map((column, index) => [`column_${index + 1}`, column]);
  return pl.scanCSV(input, { hasHeader: false, sep: headerless.delimiter }).rename(Object.fromEntries(names));
}

// The in-memory engine measured no faster on any workload.
workload.polars(scan(workload), pl).sinkCSV(output, { maintainOrder: false }).collectSync({ engine: 'streaming' });
