import { GUARD_NOTICE } from '../runtime/finishing/print-groups.js';
import type { Listener } from '../runtime/request.js';
import type { Result } from '../runtime/finishing/result.js';
import { descriptorOf } from '../storage/descriptors.js';
import { OutputFile } from '../storage/output-file.js';
import type { Grid } from '../columns/grid.js';
import { framed, lineFormat, linesOf } from '../formats/writers.js';
import type { FormatSpec, LineFormatName } from '../formats/line-format.js';
import { usageError } from '../base/errors.js';
import { visible } from '../base/text.js';
import { progress } from './listener.js';
import type { OutputOptions } from './options.js';
import { isTerminal, styleFor, terminalWidth, writeOut } from './terminal.js';

type Format = NonNullable<OutputOptions['to']>;

const EXTENSIONS = new Map<string, Format>(
  Object.entries({
    csv: 'csv',
    tsv: 'tsv',
    tab: 'tsv',
    jsonl: 'jsonl',
    ndjson: 'jsonl',
    json: 'json',
    md: 'markdown',
    markdown: 'markdown',
  } as const),
);
/** A file of one of these names would not be what its name promises. */
const FOREIGN = /\.(xlsx?|ods|parquet|gz|zip|zst|bz2|xz)$/i;

/** Where a result goes, and in which format. A file is opened at once, so that a bad path fails before the work. */
export class Destination {
  private readonly file?: OutputFile;
  private readonly isTerminal: boolean;

  constructor(
    private readonly options: OutputOptions,
    private readonly listener: Listener,
  ) {
    const { output, chart, to } = options;
    if (chart && to !== undefined && to !== 'table')
      throw usageError(`--chart draws a table, so it cannot go with --to ${to}`);
    if (output !== undefined && to === undefined && FOREIGN.test(output)) {
      throw usageError(`kagg cannot write a file such as ${output}`, 'it writes .csv, .tsv, .jsonl, .json and .md');
    }
    this.file = output === undefined || descriptorOf(output) === 1 ? undefined : new OutputFile(output);
    this.isTerminal = !this.file && isTerminal(1);
  }

  /** `charted` names the column that `--chart` should prefer. */
  async writeResult(result: Result, isJson: boolean, charted?: string): Promise<void> {
    const name = this.formatFor(isJson);
    if (name === 'table' || !result.streamsAs(name)) return this.writeGrid(await result.grid(), isJson, charted);
    const spec: FormatSpec = { name, headings: result.headings, isRaw: this.options.raw };
    await this.writeLines(spec, () => result.lines(spec));
  }

  async writeGrid(grid: Grid, isJson: boolean, charted?: string): Promise<void> {
    const name = this.formatFor(isJson);
    if (name !== 'table') {
      return this.writeLines({ name, headings: grid.headings, isRaw: this.options.raw }, (format) =>
        linesOf(grid.rows, format),
      );
    }
    const { tableLines } = await import('../formats/table/writer.js');
    const { chart, outputHeader, decimals } = this.options;
    const lines = tableLines(grid, {
      style: await styleFor(this.file ? undefined : 1),
      width: this.file ? undefined : terminalWidth(),
      hasHeader: outputHeader !== false,
      shortensFractions: decimals === undefined,
      chart: chart ? { column: charted } : undefined,
    });
    let text = '';
    for (const line of lines) {
      text += `${line}\n`;
      if (text.length < 65_536) continue;
      this.write(text);
      text = '';
    }
    this.write(text);
    await this.file?.commit();
  }

  private formatFor(isJson: boolean): Format {
    const { to, chart, output = '' } = this.options;
    const byExtension = EXTENSIONS.get(/\.(\w+)$/.exec(output)?.[1].toLowerCase() ?? '');
    return to ?? (chart || this.isTerminal ? 'table' : (byExtension ?? (isJson ? 'jsonl' : 'csv')));
  }

  private async writeLines(
    spec: FormatSpec & { name: LineFormatName },
    linesIn: (format: ReturnType<typeof lineFormat>) => AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  ): Promise<void> {
    const format = lineFormat(spec);
    const header = this.options.outputHeader === false ? '' : format.header();
    for await (const chunk of framed(spec.name, header, linesIn(format)))
      this.write(this.isTerminal ? harmless(chunk) : chunk);
    if (format.hasGuarded) this.listener.notify(GUARD_NOTICE);
    await this.file?.commit();
  }

  private write(data: Uint8Array | string): void {
    progress.stop();
    if (this.file) this.file.write(data);
    else writeOut(data);
  }
}

/** A terminal would obey a control character in any format. */
function harmless(chunk: Uint8Array | string): string {
  return Buffer.from(chunk)
    .toString()
    .replace(/[^\n\t]+/g, visible);
}
