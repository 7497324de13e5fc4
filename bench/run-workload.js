import { join } from 'node:path';
import { findDifference } from './answers/compare.js';
import { sortAnswer } from './answers/sort.js';
import { datasetPath } from './datasets/cache.js';
import { timeInTurns, warmCache } from './timing.js';
import { isInstalled, PEERS, TOOLS } from './tools.js';
import { WORKLOADS } from './workloads.js';

function disagreements(jobs, workload) {
  if (jobs.length < 2) return [];
  const sort = ({ tool, answer }) => sortAnswer(answer, tool === 'kagg' ? workload.kaggColumns : undefined);
  const [first, ...others] = jobs;
  const expected = sort(first);

  return others.flatMap((other) => {
    const difference = findDifference(expected, sort(other), { keys: workload.keys });
    return difference ? [`${TOOLS[first.tool].label} and ${TOOLS[other.tool].label} disagree: ${difference}`] : [];
  });
}

/** Gives each tool's timing, whether answers were `compared`, and the `problems` that fail the run. */
export async function runWorkload(name, { runs, scale, tools }, scratch) {
  const workload = WORKLOADS[name];
  const input = await datasetPath(workload.dataset, scale);
  const chosen = ['kagg', ...PEERS, ...(workload.references ?? [])].filter((tool) => tools.includes(tool));
  const jobs = chosen.filter(isInstalled).map((tool) => {
    const answer = join(scratch, `${tool}.csv`);
    const { job, mostRuns } = TOOLS[tool];
    const pipeFrom = workload.piped ? input : undefined;
    return { tool, answer, mostRuns, pipeFrom, ...job({ name, workload, input, output: answer }) };
  });

  warmCache(input);
  const measured = timeInTurns(jobs, Math.max(runs, workload.leastRuns ?? 1), scratch);
  const timings = Object.fromEntries(chosen.map((tool) => [tool, { failure: 'not installed' }]));
  for (const [index, { tool }] of jobs.entries()) timings[tool] = measured[index];

  const answered = jobs.filter(({ tool }) => !timings[tool].failure && !TOOLS[tool].givesNoAnswer);
  const problems = disagreements(answered, workload);
  if (timings.kagg?.failure) problems.push(`kagg could not run: ${timings.kagg.failure}`);
  return { name, timings, compared: answered.length > 1, problems };
}
