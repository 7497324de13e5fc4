// Standard output and error. They are written by descriptor: touching process.stdout would make a pipe non-blocking.
import { isTerminal, writeAll } from '../storage/descriptors.js';
import type { Paint, Style } from '../formats/writing.js';
import { codeOf, ioError } from '../base/errors.js';

/** Whoever reads standard output has had enough. */
export class ClosedPipe extends Error {}

export function terminalWidth(): number | undefined {
  return isTerminal(1) ? process.stdout.columns || 80 : undefined;
}

export function writeOut(data: Uint8Array | string): void {
  try {
    writeAll(1, data);
  } catch (error) {
    throw codeOf(error) === 'EPIPE' ? new ClosedPipe() : ioError('standard output', error);
  }
}

export function writeError(text: string): void {
  try {
    writeAll(2, text);
  } catch {
    // There is nowhere left to say so.
  }
}

/** The colours for a descriptor, or for a file if there is none. */
export async function styleFor(fd?: number): Promise<Style> {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  const isWanted = FORCE_COLOR
    ? !['0', 'false'].includes(FORCE_COLOR)
    : !NO_COLOR && TERM !== 'dumb' && isTerminal(fd ?? -1);
  const chalk = fd !== undefined && isWanted ? new (await import('chalk')).Chalk({ level: 1 }) : undefined;
  // Any thread may print a line, so a colour travels as what chalk puts around a text.
  const paint = (name: 'bold' | 'dim' | 'cyan' | 'green' | 'red'): Paint => {
    const [start, end] = (chalk?.[name](' ') ?? ' ').split(' ');
    return [start, end];
  };
  return {
    strong: paint('bold'),
    faint: paint('dim'),
    key: paint('cyan'),
    positive: paint('green'),
    negative: paint('red'),
  };
}
