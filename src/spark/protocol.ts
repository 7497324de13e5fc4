// What kagg, driver.py and the tasks say to each other. The driver reads only frame headers and reports' offsets.
import { readAll, writeAll } from '../storage/descriptors.js';
import type { Job } from '../runtime/job.js';
import type { Stored } from '../runtime/tables/spill-store.js';
import type { Findings } from '../formats/findings.js';
import type { Input } from '../formats/contract.js';
import type { InputOptions } from '../formats/options.js';
import type { Problem } from '../base/errors.js';
import type { Sighting } from './same-input.js';

/** job.json, which goes to every executor. */
export interface SparkJob {
  job: Job;
  options: InputOptions;
  /** `base` is an input's first position. */
  inputs: { path: string; input: Input; seen: Sighting; base: number }[];
  /** A map task's stretch of an input's body. `isWhole` makes it one partition. */
  tasks: { input: number; start: number; end: number; isWhole: boolean }[];
  /** The submitting Node, which executors use if they have it at the same path. */
  node: string;
}

/** The lookup tables travel in it, in base 64. */
export function jobText({ job, ...rest }: SparkJob): string {
  const tables = job.tables?.map((pieces) => pieces.map((piece) => Buffer.from(piece).toString('base64')));
  return JSON.stringify({ ...rest, job: { ...job, tables } });
}

export function parseJob(text: string): SparkJob {
  const { job, ...rest } = JSON.parse(text) as SparkJob & { job: { tables?: string[][] } };
  const encoded: string[][] = job.tables ?? [];
  const tables = encoded.map((pieces) => pieces.map((piece) => new Uint8Array(Buffer.from(piece, 'base64')).buffer));
  return { ...rest, job: { ...job, tables } };
}

/** In place of an offset, since JSON has no Infinity: after the end of the input. */
export const PAST_END = Number.MAX_SAFE_INTEGER;

/** What a map task found. Its line numbers count from 0 at `start`. */
export interface Report {
  /** Where it took its first record to start, and where the next task's then must. */
  start: number | null;
  next: number | null;
  lines: number;
  findings?: Findings;
  problem?: Problem;
}

// A frame is a part, a task and a number (i32 each), a length (u64) and the payload. A part from 0 up holds states.
export const REPORT = -1;
export const REJECTS = -2;
const HEADER_BYTES = 20;

/** `number` counts the frames of one task. */
export interface FrameKey {
  part: number;
  task: number;
  number: number;
}

export interface Frame extends FrameKey {
  payload: Stored;
}

export function writeFrame(fd: number, { part, task, number }: FrameKey, payload: Uint8Array): void {
  const header = Buffer.alloc(HEADER_BYTES);
  [part, task, number].forEach((field, index) => header.writeInt32LE(field, 4 * index));
  header.writeUIntLE(payload.length, 12, 6);
  writeAll(fd, header);
  writeAll(fd, payload);
}

/** The frames of a file, in the order in which the tasks made them. Their payloads stay on disk. */
export function framesOf(fd: number): Frame[] {
  const frames: Frame[] = [];
  const header = Buffer.alloc(HEADER_BYTES);
  for (let offset = 0; readAll(fd, header, offset) === HEADER_BYTES;) {
    const [part, task, number] = [0, 4, 8].map((at) => header.readInt32LE(at));
    const length = header.readUIntLE(12, 6);
    frames.push({ part, task, number, payload: { fd, offset: offset + HEADER_BYTES, length } });
    offset += HEADER_BYTES + length;
  }
  return frames.sort((a, b) => a.task - b.task || a.number - b.number);
}
