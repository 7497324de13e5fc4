import type { SingleBar } from 'cli-progress';
import { sized } from '../base/wording.js';

const DELAY_MS = 1000;
const REDRAW_MS = 100;

/** A line on standard error, once the work has lasted a second: a bar if the input's size is known, else a count. */
export class Progress {
  private timer?: NodeJS.Timeout;
  private bar?: SingleBar;
  private done = 0;
  private total?: number;

  start(): void {
    this.timer = setTimeout(() => void this.show(), DELAY_MS).unref();
  }

  update(done: number, total?: number): void {
    this.done = done;
    this.total = total;
  }

  /** Takes the line off the screen until it is next drawn. */
  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.clear();
  }

  private async show(): Promise<void> {
    const { SingleBar } = (await import('cli-progress')).default;
    if (!this.timer) return;
    this.timer = setInterval(() => {
      if (this.bar?.getTotal() !== (this.total ?? 0)) this.clear();
      const status = { status: this.status() };
      if (this.bar) return this.bar.update(this.done, status);
      this.bar = new SingleBar({
        format: this.total === undefined ? '{status}' : '{bar} {percentage}%  {status}',
        barsize: Math.min(Math.max((process.stderr.columns || 80) - 56, 5), 40),
        barCompleteChar: '█',
        barIncompleteChar: '░',
        clearOnComplete: true,
        // Otherwise it turns the terminal's wrapping off, which a Ctrl-C would leave so.
        linewrap: true,
      });
      this.bar.start(this.total ?? 0, this.done, status);
    }, REDRAW_MS).unref();
  }

  private status(): string {
    const { done, total } = this;
    const seconds = process.uptime();
    const rate = `${sized(done / seconds)}/s`;
    if (done === 0) return `working, ${duration(seconds)}`;
    if (total === undefined) return `${sized(done)} read  ${rate}`;
    if (done >= total) return `${sized(total)} read, finishing`;
    return `${sized(done)} of ${sized(total)}  ${rate}  ${duration(((total - done) * seconds) / done)} left`;
  }
}

function duration(seconds: number): string {
  const whole = Math.ceil(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}
