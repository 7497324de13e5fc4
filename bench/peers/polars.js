import { readFileSync } from 'node:fs';
import pl from 'nodejs-polars';
import { WORKLOADS } from '../workloads.js';

const [name, input, output] = process.argv.slice(2);
const workload = WORKLOADS[name];

function scan({ piped, headerless }) {
  // Polars maps its input into memory, so it cannot scan a pipe.
  if (piped) return pl.readCSV(readFileSync(0)).lazy();
  if (input.endsWith('.jsonl')) return pl.scanJson(input);
  if (!headerless) return pl.scanCSV(input);

  const names = headerless.columns.map((column, index) => [`column_${index + 1}`, column]);
  return pl.scanCSV(input, { hasHeader: false, sep: headerless.delimiter }).rename(Object.fromEntries(names));
}

workload
  .polars(scan(workload), pl)
  .sinkCSV(output, { maintainOrder: false })
  .collectSync({ engine: workload.polarsEngine ?? 'streaming' });
