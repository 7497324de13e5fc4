import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';

export const GNU_TIME = '/usr/bin/time';
export const HAS_GNU_TIME = spawnSync(GNU_TIME, ['-f', '%M', 'true']).status === 0;

export function warmCache(path) {
  spawnSync('find', [path, '-type', 'f', '-exec', 'cat', '{}', '+'], { stdio: 'ignore' });
}

function describeFailure({ error, signal, status, stderr }) {
  if (error) return error.message;
  const lines = stderr.trim().split('\n');
  const cause = lines.find((line) => /^(\[?\w*Error|kagg:)/.test(line)) ?? lines[0];
  return `${signal ?? `exit ${status}`}: ${cause}`;
}

function timeOnce({ command, pipeFrom, stdout = devNull, answer }, cpu, scratch) {
  const usageFile = join(scratch, 'usage');
  const measured = HAS_GNU_TIME ? [GNU_TIME, '-f', '%M %U %S', '-o', usageFile, ...command] : command;
  const [program, ...args] = pipeFrom ? ['sh', '-c', 'cat "$0" | "$@"', pipeFrom, ...measured] : measured;

  // Freeing the last run's answer takes time, and no tool should be charged for it.
  rmSync(answer, { force: true });
  const descriptor = openSync(stdout, 'w');
  const start = performance.now();
  const outcome = spawnSync(program, args, { stdio: ['ignore', descriptor, 'pipe'], encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  closeSync(descriptor);

  if (outcome.status !== 0) return { failure: describeFailure(outcome) };
  if (!HAS_GNU_TIME) return { seconds };
  const [peakKib, user, system] = readFileSync(usageFile, 'utf8').split(' ').map(Number);
  return { seconds: cpu ? user + system : seconds, peakBytes: peakKib * 1024 };
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

function summarise(samples) {
  const failed = samples.find((sample) => sample.failure);
  if (failed) return failed;
  return {
    seconds: median(samples.map((sample) => sample.seconds)),
    peakBytes: HAS_GNU_TIME ? Math.max(...samples.map((sample) => sample.peakBytes)) : undefined,
  };
}

/**
 * Runs the jobs in turns, so that a busy spell on the machine falls on all of them alike.
 * Gives each job's median `seconds`, on the clock or of the `cpu`, and highest `peakBytes`, or its `failure`.
 */
export function timeInTurns(jobs, { runs, cpu }, scratch) {
  const samples = jobs.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, job] of jobs.entries()) {
      const finished = run >= (job.mostRuns ?? runs) || samples[index].at(-1)?.failure;
      if (!finished) samples[index].push(timeOnce(job, cpu, scratch));
    }
  }
  return samples.map(summarise);
}
