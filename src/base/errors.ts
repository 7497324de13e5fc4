import { quoted } from './wording.js';

/** Where in an input something was found. */
export interface Place {
  file: string;
  line: number;
  /** The row as written. */
  row?: string;
  /** Its bytes, where they are not UTF-8. */
  base64?: string;
}

/** What is wrong with one cell or row, before its place is known. */
export interface Fault {
  reason: string;
  hint?: string;
  column?: string;
  /** The row may be sound and the way of reading it wrong, so `--skip-bad` is not offered. */
  maybeSound?: boolean;
  /** It stops the run even with `--skip-bad`: a limit is passed, the row's extent is unknown, or it must not be lost. */
  isFatal?: boolean;
  /** The cell, if it is text where a number or a date was wanted. */
  word?: string;
}

/** A refusal as plain data, so that it can cross threads and processes. */
export interface Problem extends Fault {
  /** `usage` is a wrong command; `data` is bad input or failed I/O. */
  kind: 'usage' | 'data';
  place?: Place;
  /** A piece of the query and the offset in it that is at fault. */
  caret?: { text: string; offset: number };
}

/** Every refusal that kagg makes on purpose. */
export class KaggError extends Error {
  override readonly name = 'KaggError';

  constructor(readonly problem: Problem) {
    const place = problem.place ? `${problem.place.file}:${problem.place.line}: ` : '';
    super(place + reasonOf(problem));
  }
}

export function reasonOf(fault: Fault): string {
  return fault.column === undefined ? fault.reason : `column ${quoted(fault.column)}: ${fault.reason}`;
}

export function usageError(reason: string, hint?: string): KaggError {
  return new KaggError({ kind: 'usage', reason, hint });
}

export function dataError(fault: Fault, place?: Place): KaggError {
  return new KaggError({ kind: 'data', ...fault, place });
}

/** Words a failed system call on `path`, as in "in.csv: no such file or directory". */
export function ioError(path: string, error: unknown, hint?: string): KaggError {
  if (error instanceof KaggError) return error;
  const message = messageOf(error);
  const cause = /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
  return dataError({ reason: `${path}: ${cause}`, hint });
}

/** Runs system calls on `path`, and words their failure. */
export function withPath<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw ioError(path, error);
  }
}

/** The answer, or nothing where it is a refusal that will be met again in its turn. */
export function unlessRefused<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    return passOverRefusal(error);
  }
}

export function passOverRefusal(error: unknown): undefined {
  if (!(error instanceof KaggError)) throw error;
}

/** The kernel's allocator traps so when it cannot grow. */
export function problemOf(error: unknown): Problem {
  if (error instanceof WebAssembly.RuntimeError && error.message === 'unreachable') {
    const hint = 'ask for fewer outputs at once, or use approx_distinct and approx_quantile';
    return { kind: 'data', reason: "one thread's working memory passed the limit of 2 GiB", hint };
  }
  return error instanceof KaggError ? error.problem : { kind: 'data', reason: messageOf(error) };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}
