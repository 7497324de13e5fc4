import { visibleInJson } from '../../base/text.js';
import { OutputFile } from '../../storage/output-file.js';

/** The rows that `--rejects` sets aside, as JSON lines. */
export class RejectsFile {
  readonly file: OutputFile;

  constructor(path: string) {
    this.file = new OutputFile(path === '-' ? '/dev/stderr' : path);
  }

  write(lines: string): void {
    this.file.write(this.file.isTerminal ? lines.replace(/[^\n]+/g, visibleInJson) : lines);
  }
}
