import ndjson from 'ndjson';
import { visibleInJson } from '../../base/text.js';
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
    const text = lines.join('');
    this.file.write(this.file.isTerminal ? text.replace(/[^\n]+/g, visibleInJson) : text);
  }
}
