import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { formatOf } from '../formats/registry.js';
import { splitAt } from '../formats/splits.js';
import { roomOf } from '../runtime/reading/positions.js';
import type { Session } from '../runtime/reading/session.js';
import { fetchStored, type Stored } from '../runtime/tables/spill-store.js';
import { bundledFile } from '../storage/bundled.js';
import { mergeFindings, noFindings, rejectLine, type Findings, type Reject } from '../formats/findings.js';
import { KaggError, usageError, withPath, type Place } from '../base/errors.js';
import { counted, grouped } from '../base/wording.js';
import { framesOf, jobText, PAST_END, REJECTS, REPORT, type Report, type SparkJob } from './protocol.js';
import { reopen } from './reopen.js';
import { asSeen, sightingOf } from './same-input.js';
import { findSparkSubmit, submit, type SparkOptions } from './submit.js';
import { TemporaryFolder } from './temporary-folder.js';

const TASK_BYTES = 128 * 2 ** 20;
/** Several tasks run on one executor, so each gets this much unless `--memory` says otherwise. */
const TASK_MEMORY = 2 ** 30;

/** Reads a session's inputs on Spark, and leaves their merged combiners with its pool. */
export async function readOnSpark(session: Session, options: SparkOptions): Promise<void> {
  const program = findSparkSubmit(options);
  const piped = session.inputs.paths.find((_, index) => session.inputs.sizes[index] === undefined);
  if (piped !== undefined)
    throw usageError(
      `--spark reads files that the executors can open, not ${piped === '-' ? 'standard input' : piped}`,
    );
  const sparkJob = await planJob(session);
  if (sparkJob.tasks.length === 0) return;

  const { pool, listener } = session;
  const { reports, frames } = await runJob(program, options, sparkJob, pool);
  const firstLines = await reviewReports(session, sparkJob, reports);
  for (const { part, task, payload } of framesOf(frames)) {
    if (part === REPORT) throw new KaggError((JSON.parse(textOf(payload)) as Report).problem!);
    if (part === REJECTS) session.rejects!.write(movedRejects(payload, firstLines[task]));
    else (pool.local.store.parts[part] ??= []).push(payload);
  }
  listener.explain?.(`merge: ${counted(reports.length, 'partition')}, shuffled by key hash on ${options.master}`);
}

/** The folder is gone when this returns, so that no signal has to be caught while the result is finished. */
async function runJob(
  program: string,
  options: SparkOptions,
  sparkJob: SparkJob,
  pool: Session['pool'],
): Promise<{ reports: Report[]; frames: number }> {
  const folder = new TemporaryFolder();
  try {
    withPath(folder.file('job.json'), () => {
      writeFileSync(folder.file('job.json'), jobText(sparkJob), { mode: 0o600 });
      for (const name of ['spark-task.cjs', 'driver.py']) copyFileSync(bundledFile(name), folder.file(name));
    });
    await submit(program, options, dirname(folder.file('job.json')));
    const reports = JSON.parse(readFileSync(folder.file('reports.json'), 'utf8')) as Report[];
    return { reports, frames: pool.open(folder.file('frames')) };
  } finally {
    folder.remove();
  }
}

async function planJob(session: Session): Promise<SparkJob> {
  const { request } = session;
  const { paths, sizes } = session.inputs;
  const inputs: SparkJob['inputs'] = [];
  const tasks: SparkJob['tasks'] = [];
  for await (const { index, head, input } of session.bound()) {
    const seen = sightingOf(head.input);
    const { size } = seen;
    const isWhole = size !== undefined && request.partitions !== undefined;
    const format = formatOf(head.layout);
    const splits = format.split(head.body, { bytes: TASK_BYTES, count: request.partitions });
    if (size === undefined) tasks.push({ input: inputs.length, start: splits.start, end: PAST_END, isWhole });
    else
      for (let task = 0; task < splits.count!; task++)
        tasks.push({ input: inputs.length, ...splitAt(splits, task), isWhole });
    inputs.push({ path: resolve(paths[index]), input, seen, base: session.span });
    session.span += roomOf(head.input, head.body, sizes[index]!) * session.pool.job.stride;
  }
  const { job } = session.pool;
  const { encoding, footer, memory = TASK_MEMORY } = request;
  const isSeparate = session.pool.local.store.layout.hasCustom;
  return {
    job: { ...job, memory, isSeparate, threads: 1, explains: false, needsOnlyAnswers: false },
    options: { encoding, footer },
    inputs,
    tasks,
    node: process.execPath,
  };
}

/** Refuses and notes what the tasks found, as a local run would. Returns the line on which each task began. */
async function reviewReports(
  session: Session,
  { inputs, tasks, options }: SparkJob,
  reports: Report[],
): Promise<number[]> {
  const firstLines: number[] = [];
  let found: Findings[] = [];
  for (const [index, { findings = noFindings(), problem }] of reports.entries()) {
    const { input: inputIndex, start, end } = tasks[index];
    const { path, input, seen } = inputs[inputIndex];
    const line = found.length === 0 ? (input.layout.line ?? 0) : firstLines[index - 1] + reports[index - 1].lines;
    firstLines.push(line);
    if (problem) throw new KaggError({ ...problem, place: problem.place && moved(problem.place, line) });
    const places = [findings.firstSkipped, ...findings.lastRows, ...findings.currencies];
    for (const holder of places) if (holder) holder.place = moved(holder.place, line);
    found.push(findings);
    const range = end === PAST_END ? 'all' : `bytes ${grouped(start)}–${grouped(end)}`;
    session.listener.explain?.(`partition ${index + 1}: ${range} of ${input.name}, ${counted(findings.rows, 'row')}`);

    if (tasks.at(index + 1)?.input === inputIndex) continue;
    const open = await reopen(path, input, options);
    open.close();
    session.review(mergeFindings(found), { layout: input.layout, input: asSeen(open, seen) });
    found = [];
  }
  return firstLines;
}

function moved<T extends Pick<Place, 'line'>>(place: T, lines: number): T {
  return { ...place, line: place.line + lines };
}

function textOf(payload: Stored): string {
  return Buffer.from(fetchStored(payload)).toString();
}

function movedRejects(payload: Stored, firstLine: number): string {
  const lines = textOf(payload).split('\n').slice(0, -1);
  return lines.map((line) => rejectLine(moved(JSON.parse(line) as Reject, firstLine))).join('');
}
