import ndjson from 'ndjson';
import { OutputFile } from '../../storage/output-file.js';
import type { Reject } from '../../formats/findings.js';

/** The rows that `--rejects` sets aside, as JSON lines. */
export class RejectsFile {
  readonly file: OutputFile;
  private readonly lines = ndjson.stringify();

  constructor(path: string) {
    this.file = new OutputFile(path === '-' ? '/dev/stderr' : path);
  }

  write(rejects: readonly Reject[]): void {
    const lines = rejects.map((reject) => {
      this.lines.write(reject);
      return this.lines.read() as string;
    });
    this.file.write(lines.join(''));
  }
}
