import { jsonEscape, visibleInJson } from '../../base/text.js';
import { OutputFile } from '../../storage/output-file.js';

/** Where a spreadsheet would see a formula start in a line of JSON. */
const FORMULA_START = /(?<=[,;](?:\\")? *)(?:[=@]|[+-](?![\d.]+[,;"]))/g;

/** The rows that `--rejects` sets aside, as JSON lines. */
export class RejectsFile {
  readonly file: OutputFile;
  private readonly opensInSheet: boolean;

  constructor(path: string) {
    this.file = new OutputFile(path === '-' ? '/dev/stderr' : path);
    this.opensInSheet = /\.csv$/i.test(path);
  }

  write(lines: string): void {
    const safe = this.opensInSheet ? lines.replace(FORMULA_START, jsonEscape) : lines;
    this.file.write(this.file.isTerminal ? safe.replace(/[^\n]+/g, visibleInJson) : safe);
  }
}
