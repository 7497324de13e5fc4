// The entry point of a task on a Spark executor: node spark-task.cjs JOB OUTPUT_FD (map TASK START | reduce)
import { readFileSync } from 'node:fs';
import { loadRegistry } from '../aggregates/custom/load.js';
import { ThreadPool } from '../runtime/threads/thread-pool.js';
import { separateGrain, sharedGrain } from '../runtime/reading/pace.js';
import type { Part } from '../runtime/tables/parts.js';
import { readInput } from '../runtime/reading/read-input.js';
import { fetchStored } from '../runtime/tables/spill-store.js';
import { byteSource } from '../storage/sources/byte-source.js';
import type { Input } from '../formats/contract.js';
import type { OpenInput } from '../storage/sources/open.js';
import { Ledger } from '../formats/ledger.js';
import { formatOf } from '../formats/registry.js';
import { splitAt, type Splits } from '../formats/splits.js';
import { pushUnder } from '../base/arrays.js';
import { problemOf } from '../base/errors.js';
import { framesOf, parseJob, PAST_END, REJECTS, REPORT, writeFrame, type Report } from './protocol.js';
import { reopen } from './reopen.js';
import { asSeen } from './same-input.js';

const [jobPath, output, mode, taskIndex = '0', knownStart] = process.argv.slice(2);
const sparkJob = parseJob(readFileSync(jobPath, 'utf8'));
const pool = new ThreadPool();
const report: Report = { start: knownStart === 'guess' ? null : Number(knownStart), next: null, lines: 0 };

let emitted = 0;

function emit(part: number, payload: Uint8Array): void {
  writeFrame(Number(output), { part, task: Number(taskIndex), number: emitted++ }, payload);
}

async function map(): Promise<void> {
  const task = sparkJob.tasks[Number(taskIndex)];
  const { path, input, seen, base } = sparkJob.inputs[task.input];
  const open = asSeen(await reopen(path, input, sparkJob.options), seen);
  const body = { start: task.start, end: seen.size === undefined ? open.size : task.end };
  const grain = task.isWhole ? separateGrain(1) : sparkJob.job.isSeparate ? separateGrain() : sharedGrain(open);
  const splits = formatOf(input.layout).split(body, grain);
  report.start ??= await guessStart(input, open, splits);
  if (report.start === null) return;

  const { findings, last } = await readInput(pool, {
    input,
    open,
    splits,
    base,
    first: { offset: report.start, line: 0 },
    usesWorkers: false,
    handle({ rejects, combiners }) {
      if (rejects.length > 0) emit(REJECTS, Buffer.from(rejects));
      if (combiners) pool.local.store.receive(combiners);
    },
  });
  open.close();
  Object.assign(report, { findings, next: Math.min(last.offset, PAST_END), lines: last.line });
  pool.local.handOverParts().forEach((pieces, part) => {
    for (const piece of pieces) emit(part, fetchStored(piece));
  });
}

async function guessStart(input: Input, { content, size }: OpenInput, splits: Splits): Promise<number | null> {
  const format = formatOf(input.layout);
  if (!format.chain) return splits.start;
  const source = byteSource({ ...(content as { fd: number }), size: size! }, input.name);
  const chain = format.chain({ offset: splits.start, line: 0 }).shared;
  const reader = await format.reader(input, { source, ledger: new Ledger('refuse'), base: 0, stride: 1, chain });
  return (await reader.guess!(splitAt(splits, 0))) ?? null;
}

/** Standard input is a file of frames. */
function reduce(): void {
  const parts = new Map<number, Part>();
  for (const { part, payload } of framesOf(0)) pushUnder(parts, part, payload);
  for (const [part, pieces] of parts) {
    for (const table of pool.local.tablesOf(pieces)) table.saveInRuns((piece) => emit(part, piece));
  }
}

async function run(): Promise<void> {
  try {
    await pool.start(sparkJob.job, await loadRegistry(sparkJob.job.aggregator));
    if (mode === 'map') await map();
    else reduce();
  } catch (error) {
    report.problem = problemOf(error);
  }
  if (mode === 'map' || report.problem) emit(REPORT, Buffer.from(JSON.stringify(report)));
  process.exit(0);
}

void run();
