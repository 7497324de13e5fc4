import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DATA_FOLDER, datasetPath } from './datasets/cache.js';
import { parseOptions, USAGE } from './options.js';
import { installPeers } from './peers/install.js';
import { conditions } from './reports/conditions.js';
import { suiteReport } from './reports/suite.js';
import { runComparison } from './run-comparison.js';
import { runWorkload } from './run-workload.js';
import { PEERS } from './tools.js';

async function prepare({ suites, scale, tools }) {
  const workloads = suites.flatMap((suite) => suite.workloads.map(([, workload]) => workload));
  const sides = suites.flatMap((suite) => suite.comparisons.flatMap(([, comparison]) => comparison.sides));
  if (workloads.length > 0 && PEERS.some((peer) => tools.includes(peer))) installPeers();
  for (const { dataset } of [...workloads, ...sides]) await datasetPath(dataset, scale);
}

async function runEach(entries, run, options) {
  // Answers go beside the data: the system's temporary folder may be too small for q10's.
  const scratch = join(DATA_FOLDER, `answers-${process.pid}`);
  const results = [];
  for (const [name, entry] of entries) {
    if (process.stderr.isTTY) console.error(`running ${name}`);
    mkdirSync(scratch, { recursive: true });
    try {
      results.push(await run(name, entry, options, scratch));
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
  return results;
}

/** Prints the suite's report, and gives whether every job ran and every answer was right. */
async function runSuite(suite, options) {
  const workloads = await runEach(suite.workloads, runWorkload, options);
  const comparisons = await runEach(suite.comparisons, runComparison, options);
  console.log(`${suiteReport({ ...suite, workloads, comparisons }, options)}\n`);
  return [...workloads, ...comparisons].every(({ problems }) => problems.length === 0);
}

async function main(args) {
  let options;
  try {
    options = parseOptions(args);
  } catch (error) {
    console.error(`bench: ${error.message}\n\n${USAGE}`);
    return 2;
  }
  if (options.help || options.list) {
    const entries = options.suites.flatMap(({ workloads, comparisons }) => [...workloads, ...comparisons]);
    console.log(options.help ? USAGE : entries.map(([name]) => name).join('\n'));
    return 0;
  }

  await prepare(options);
  if (options.prepare) return 0;

  const passes = [];
  for (const suite of options.suites) passes.push(await runSuite(suite, options));
  console.log(conditions(options));
  return passes.every(Boolean) ? 0 : 1;
}

process.exitCode = await main(process.argv.slice(2));
