import { join } from 'node:path';
import { findDifference } from './answers/compare.js';
import { answerRows } from './answers/rows.js';
import { datasetPath } from './datasets/cache.js';
import { timeInTurns, warmCache } from './timing.js';
import { isInstalled, PEERS, TOOLS } from './tools.js';

function jobOf(tool, task, scratch) {
  const answer = join(scratch, `${tool}.answer`);
  const { job, mostRuns } = TOOLS[tool];
  const pipeFrom = task.workload.piped ? task.input : undefined;
  return { tool, answer, mostRuns, pipeFrom, ...job({ ...task, output: answer }) };
}

function disagreements(jobs, workload) {
  if (jobs.length < 2) return [];
  const rowsOf = ({ answer, format, columns }) =>
    answerRows(answer, { format, columns, isOrdered: workload.isOrdered });
  const [first, ...others] = jobs;
  const expected = rowsOf(first);

  return others.flatMap((other) => {
    const difference = findDifference(expected, rowsOf(other), workload);
    return difference ? [`${TOOLS[first.tool].label} and ${TOOLS[other.tool].label} disagree: ${difference}`] : [];
  });
}

/** Puts the answer of the workload's `reference` query in the place of DuckDB's timed one. */
function answerByReference(task, scratch) {
  const workload = { ...task.workload, duckdb: task.workload.reference };
  const [{ failure }] = timeInTurns([jobOf('duckdb', { ...task, workload }, scratch)], { runs: 1 }, scratch);
  return failure ? [`the reference query could not run: ${failure}`] : [];
}

/** Gives each tool's timing, whether answers were `compared`, and the `problems` that fail the run. */
export async function runWorkload(name, workload, { runs, scale, tools, cpu }, scratch) {
  const task = { name, workload, input: await datasetPath(workload.dataset, scale), tables: {} };
  for (const table of workload.tables ?? []) task.tables[table] = await datasetPath(table, scale);
  const asked = ['kagg', ...PEERS.filter((peer) => peer in workload), ...(workload.references ?? [])];
  const chosen = asked.filter((tool) => tools.includes(tool));
  const jobs = chosen.filter(isInstalled).map((tool) => jobOf(tool, task, scratch));

  warmCache(task.input);
  const measured = timeInTurns(jobs, { runs: Math.max(runs, workload.leastRuns ?? 1), cpu }, scratch);
  const timings = Object.fromEntries(chosen.map((tool) => [tool, { failure: 'not installed' }]));
  for (const [index, { tool }] of jobs.entries()) timings[tool] = measured[index];

  const answered = jobs.filter(({ tool }) => !timings[tool].failure && !TOOLS[tool].givesNoAnswer);
  const compared = answered.length > 1;
  const problems = compared && workload.reference ? answerByReference(task, scratch) : [];
  if (problems.length === 0) problems.push(...disagreements(answered, workload));
  if (timings.kagg?.failure) problems.push(`kagg could not run: ${timings.kagg.failure}`);
  return { name, workload, timings, compared, problems };
}
