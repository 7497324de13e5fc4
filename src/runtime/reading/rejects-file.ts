import { visibleInJson } from '../../base/text.js';
import type { Reject } from '../../formats/findings.js';
import { OutputFile } from '../../storage/output-file.js';

/** The rows that `--rejects` sets aside, as JSON lines. */
export class RejectsFile {
  readonly file: OutputFile;

  constructor(path: string) {
    this.file = new OutputFile(path === '-' ? '/dev/stderr' : path);
  }

  write(rejects: readonly Reject[]): void {
    const text = rejects.map((reject) => `${JSON.stringify(reject)}\n`).join('');
    this.file.write(this.file.isTerminal ? text.replace(/[^\n]+/g, visibleInJson) : text);
  }
}
