import { parseArgs } from 'node:util';
import { isEmpty, pickSuites, SUITES } from './suites.js';
import { GNU_TIME, HAS_GNU_TIME } from './timing.js';
import { TOOLS } from './tools.js';

export const USAGE = `Usage: node bench/run.js [NAME...] [options]

A NAME is a suite (${Object.keys(SUITES).join(', ')}), a subject such as dates, or one job. In it, * stands for anything.
With no NAME, everything runs.

  --list        print the names of the jobs, and run none
  --runs N      report the median of N runs (default 3)
  --scale F     multiply every dataset's rows by F (default 1)
  --tools LIST  some of ${Object.keys(TOOLS).join(',')} (default all)
  --cpu         report CPU time, which a busy machine changes less than wall time
  --prepare     install the peers and generate the data, but time nothing

Data is kept in bench/data, or in the folder that KAGG_BENCH_DATA names.`;

export function parseOptions(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      list: { type: 'boolean' },
      runs: { type: 'string', default: '3' },
      scale: { type: 'string', default: '1' },
      tools: { type: 'string', default: Object.keys(TOOLS).join(',') },
      cpu: { type: 'boolean' },
      prepare: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const runs = Number(values.runs);
  const scale = Number(values.scale);
  const tools = values.tools.split(',');

  if (!Number.isInteger(runs) || runs < 1) throw new Error('--runs takes a whole number above 0');
  if (!Number.isFinite(scale) || scale <= 0) throw new Error('--scale takes a number above 0');
  if (values.cpu && !HAS_GNU_TIME) throw new Error(`--cpu needs GNU time at ${GNU_TIME}`);
  const unknownTool = tools.find((tool) => !(tool in TOOLS));
  if (unknownTool !== undefined) throw new Error(`unknown tool "${unknownTool}"`);
  const unknownName = positionals.find((pattern) => pickSuites([pattern]).every(isEmpty));
  if (unknownName !== undefined) throw new Error(`unknown name "${unknownName}"; --list prints them`);

  const suites = pickSuites(positionals)
    .map((suite) => (tools.includes('kagg') ? suite : { ...suite, comparisons: [] }))
    .filter((suite) => !isEmpty(suite));
  if (suites.length === 0) throw new Error('a comparison needs kagg among --tools');
  return { ...values, runs, scale, tools, suites };
}
