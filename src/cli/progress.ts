import type { SingleBar } from 'cli-progress';
import { sized } from '../values/wording.js';

const DELAY_MS = 1000;

/** A bar on standard error, once the work has lasted a second. */
export class Progress {
  private readonly began = performance.now();
  private Bar?: typeof SingleBar;
  private bar?: SingleBar;
  private isLoading = false;

  update(done: number, total?: number): void {
    const elapsed = performance.now() - this.began;
    if (elapsed < DELAY_MS) return;
    if (!this.Bar) return void this.load();
    const rate = done / (elapsed / 1000);
    const left = total === undefined || rate === 0 ? '' : `  ${duration(Math.max(total - done, 0) / rate)} left`;
    const payload = {
      status: `${sized(done)}${total === undefined ? ' read' : ` of ${sized(total)}`}  ${sized(rate)}/s${left}`,
    };
    if (this.bar) return this.bar.update(done, payload);
    this.bar = new this.Bar({
      format: total === undefined ? '{status}' : '{bar} {percentage}%  {status}',
      barsize: Math.min(Math.max((process.stderr.columns || 80) - 56, 5), 40),
      barCompleteChar: '█',
      barIncompleteChar: '░',
      clearOnComplete: true,
      // Otherwise it turns the terminal's wrapping off, which a Ctrl-C would leave so.
      linewrap: true,
    });
    this.bar.start(total ?? 0, done, payload);
  }

  /** Takes the bar off the screen. It comes back with the next update. */
  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  private async load(): Promise<void> {
    if (this.isLoading) return;
    this.isLoading = true;
    this.Bar = (await import('cli-progress')).default.SingleBar;
  }
}

function duration(seconds: number): string {
  const whole = Math.ceil(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}
