import { parseArgs } from 'node:util';
import { COMPARISONS } from './comparisons.js';
import { TOOLS } from './tools.js';
import { WORKLOADS } from './workloads.js';

const NAMES = [...Object.keys(WORKLOADS), ...Object.keys(COMPARISONS)];

export const USAGE = `Usage: node bench/run.js [NAME...] [options]

Workloads:    ${Object.keys(WORKLOADS).join(' ')}
Comparisons:  ${Object.keys(COMPARISONS).join(' ')}
With no NAME, all of them run.

  --runs N      report the median of N runs (default 3)
  --scale F     multiply every dataset's rows by F (default 1)
  --tools LIST  some of ${Object.keys(TOOLS).join(',')} (default all)
  --prepare     install the peers and generate the data, but time nothing

Data is kept in bench/data, or in the folder that KAGG_BENCH_DATA names.`;

function requireKnown(kind, given, known) {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`unknown ${kind} "${unknown}"`);
}

export function parseOptions(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      runs: { type: 'string', default: '3' },
      scale: { type: 'string', default: '1' },
      tools: { type: 'string', default: Object.keys(TOOLS).join(',') },
      prepare: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const runs = Number(values.runs);
  const scale = Number(values.scale);
  const tools = values.tools.split(',');

  if (!Number.isInteger(runs) || runs < 1) throw new Error('--runs takes a whole number above 0');
  if (!Number.isFinite(scale) || scale <= 0) throw new Error('--scale takes a number above 0');
  requireKnown('tool', tools, Object.keys(TOOLS));
  requireKnown('name', positionals, NAMES);

  const withKagg = tools.includes('kagg');
  const comparison = positionals.find((name) => name in COMPARISONS);
  if (comparison && !withKagg) throw new Error(`${comparison} needs kagg among --tools`);

  const names = positionals.length > 0 ? positionals : NAMES;
  const workloads = names.filter((name) => name in WORKLOADS);
  const comparisons = withKagg ? names.filter((name) => name in COMPARISONS) : [];
  return { ...values, runs, scale, tools, workloads, comparisons };
}
