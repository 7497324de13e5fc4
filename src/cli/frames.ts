import { counted } from '../base/wording.js';
import { isTerminal } from '../storage/descriptors.js';
import { writeOut } from './terminal.js';

const NO_WRAP = '\x1b[?7l';
const WRAP = '\x1b[?7h';
const UP = '\x1b[A';
const ERASE_LINE = '\x1b[2K';

/** Results that follow one another on standard output: each in place of the last on a terminal, else after a blank line. */
export class Frames {
  private readonly isTerminal = isTerminal(1);
  private readonly chunks: Buffer[] = [];
  private hasShown = false;
  /** What the terminal shows now, a line to a row. */
  private drawn: string[] = [];

  add(chunk: Uint8Array | string): void {
    this.chunks.push(Buffer.from(chunk));
  }

  /** Shows what has been added. On a terminal, only the last may be higher than the screen, since it is never erased. */
  show(isLast: boolean): void {
    const frame = Buffer.concat(this.chunks.splice(0));
    if (frame.length === 0 && this.drawn.length === 0) return;
    if (!this.isTerminal) writeOut(this.hasShown ? Buffer.concat([Buffer.from('\n'), frame]) : frame);
    else if (isLast) writeOut(this.erasing() + frame.toString());
    else writeOut(this.erasing() + this.drawing(fitted(frame.toString().split('\n').slice(0, -1))));
    this.hasShown = true;
  }

  /** Lets `say` write above the frame. */
  aside(say: () => void): void {
    const { drawn } = this;
    if (drawn.length > 0) writeOut(this.erasing());
    say();
    if (drawn.length > 0) writeOut(this.drawing(drawn));
  }

  /** A line at a time, since tmux copies a screen that is erased at once into its history. */
  private erasing(): string {
    const height = this.drawn.length;
    this.drawn = [];
    return `\r${ERASE_LINE}${(UP + ERASE_LINE).repeat(height)}`;
  }

  private drawing(lines: string[]): string {
    this.drawn = lines;
    return NO_WRAP + lines.map((line) => `${line}\n`).join('') + WRAP;
  }
}

/** The cursor needs a row too. */
function fitted(lines: string[]): string[] {
  const room = Math.max((process.stdout.rows || 24) - 1, 2);
  if (lines.length <= room) return lines;
  return [...lines.slice(0, room - 1), `… ${counted(lines.length - room + 1, 'more line')}`];
}
