import { statSync } from 'node:fs';
import { join } from 'node:path';
import { datasetPath } from './datasets/cache.js';
import { timeInTurns, warmCache } from './timing.js';
import { kaggCommand } from './tools.js';

/** Gives both sides' timings, and either their `ratio` and a `remark` or the `problems` that fail the run. */
export async function runComparison(name, { sides, check, remark }, { runs, scale, cpu }, scratch) {
  const jobs = [];
  for (const [index, { dataset, kagg }] of sides.entries()) {
    const input = await datasetPath(dataset, scale);
    const answer = join(scratch, `side-${index}.csv`);
    warmCache(input);
    jobs.push({ command: kaggCommand(kagg, input), input, answer, stdout: answer });
  }

  const timings = timeInTurns(jobs, { runs, cpu }, scratch);
  const failure = timings.find((timing) => timing.failure)?.failure;
  const problem = failure ? `kagg could not run: ${failure}` : check?.(jobs[0].answer, jobs[1].answer);
  if (problem) return { name, sides, timings, problems: [problem] };

  const ratio = timings[1].seconds / timings[0].seconds;
  const variant = { ...timings[1], inputBytes: statSync(jobs[1].input).size };
  return { name, sides, timings, ratio, remark: remark({ ratio, variant }), problems: [] };
}
