import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { COMPARISONS } from './comparisons.js';
import { DATA_FOLDER, datasetPath } from './datasets/cache.js';
import { parseOptions, USAGE } from './options.js';
import { installPeers } from './peers/install.js';
import { markdownReport } from './report.js';
import { runComparison } from './run-comparison.js';
import { runWorkload } from './run-workload.js';
import { PEERS } from './tools.js';
import { WORKLOADS } from './workloads.js';

async function prepare({ workloads, comparisons, scale, tools }) {
  if (workloads.length > 0 && PEERS.some((peer) => tools.includes(peer))) installPeers();
  const entries = [
    ...workloads.map((name) => WORKLOADS[name]),
    ...comparisons.flatMap((name) => COMPARISONS[name].sides),
  ];
  for (const { dataset } of entries) await datasetPath(dataset, scale);
}

async function runEach(names, run, options) {
  // Answers go beside the data: the system's temporary folder may be too small for q10's.
  const scratch = join(DATA_FOLDER, `answers-${process.pid}`);
  const results = [];
  for (const name of names) {
    console.error(`running ${name}`);
    mkdirSync(scratch, { recursive: true });
    try {
      results.push(await run(name, options, scratch));
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
  return results;
}

async function main(args) {
  let options;
  try {
    options = parseOptions(args);
  } catch (error) {
    console.error(`bench: ${error.message}\n\n${USAGE}`);
    return 2;
  }
  if (options.help) {
    console.log(USAGE);
    return 0;
  }

  await prepare(options);
  if (options.prepare) return 0;

  const workloads = await runEach(options.workloads, runWorkload, options);
  const comparisons = await runEach(options.comparisons, runComparison, options);
  console.log(markdownReport(workloads, comparisons, options));
  return [...workloads, ...comparisons].some(({ problems }) => problems.length > 0) ? 1 : 0;
}

process.exitCode = await main(process.argv.slice(2));
