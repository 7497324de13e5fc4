import type { Listener } from '../runtime/request.js';
import type { Result } from '../runtime/finishing/result.js';
import { descriptorOf, isTerminal } from '../storage/descriptors.js';
import { OutputFile } from '../storage/output-file.js';
import { refuseReplacingData } from '../storage/overwrites.js';
import type { Grid } from '../columns/grid.js';
import { printableGrid } from '../formats/printable-grid.js';
import { WRITER_NAMES, writerFor, writerNamed, type WriterName } from '../formats/writers.js';
import type { Chunk, Printable } from '../formats/writing.js';
import { usageError } from '../base/errors.js';
import { visible, visibleInJson } from '../base/text.js';
import { progress } from './listener.js';
import type { OutputOptions } from './options.js';
import { styleFor, terminalWidth, writeOut } from './terminal.js';

/** A file of one of these names would not be what its name promises. */
const FOREIGN = /\.(xls[bm]?|ods|html?|parquet|gz|zip|zst|bz2|xz)$/i;

/** Where a result goes, and in which format. A file is opened at once, so that a bad path fails before the work. */
export class Destination {
  private readonly file?: OutputFile;
  private readonly isTerminal: boolean;

  constructor(
    private readonly options: OutputOptions,
    private readonly listener: Listener,
    /** Takes what is meant for standard output. */
    private readonly print = writeOut,
  ) {
    const { output, chart, to } = options;
    if (chart && to !== undefined && to !== 'table')
      throw usageError(`--chart draws a table, so it cannot go with --to ${to}`);
    if (output !== undefined && to === undefined && FOREIGN.test(output)) {
      throw usageError(
        `kagg cannot write a file such as ${output}`,
        'it writes .csv, .tsv, .jsonl, .json, .md and .xlsx',
      );
    }
    if (to === undefined && WRITER_NAMES.some((name) => name === output))
      throw usageError(`--output takes a file, and ${output} is a format`, `write --to ${output}, or -o ./${output}`);
    this.file = output === undefined || descriptorOf(output) === 1 ? undefined : new OutputFile(output);
    this.isTerminal = this.file?.isTerminal ?? isTerminal(1);
    if (this.isTerminal && to && writerNamed(to).isBinary)
      throw usageError(`--to ${to} writes no text for a terminal`, `-o FILE.${to} names a file`);
  }

  /** `charted` names the column that `--chart` should prefer. */
  async writeResult(result: Result, isJson: boolean, charted?: string): Promise<void> {
    const name = this.formatFor(isJson);
    if (!writerNamed(name).keepsRecords) await result.spreadRecords();
    await this.writeAs(name, result, charted);
  }

  writeGrid(grid: Grid, isJson: boolean): Promise<void> {
    return this.writeAs(this.formatFor(isJson), printableGrid(grid, this.listener.notify));
  }

  private formatFor(isJson: boolean): WriterName {
    const { to, chart, output = '' } = this.options;
    const byExtension = writerFor(/\.(\w+)$/.exec(output)?.[1].toLowerCase() ?? '');
    return to ?? (chart || (this.isTerminal && !this.file) ? 'table' : (byExtension ?? (isJson ? 'jsonl' : 'csv')));
  }

  private async writeAs(name: WriterName, rows: Printable, charted?: string): Promise<void> {
    const { chart, outputHeader, decimals, raw } = this.options;
    const isTable = name === 'table';
    const chunks = writerNamed(name).write(rows, {
      hasHeader: outputHeader !== false,
      isRaw: raw ?? false,
      shortensFractions: decimals === undefined,
      style: await styleFor(isTable && !this.file ? 1 : undefined),
      width: this.file ? undefined : terminalWidth(),
      chart: chart ? { column: charted } : undefined,
      notify: this.listener.notify,
    });
    // A table has made its own text harmless, and then coloured it.
    for await (const chunk of chunks) this.write(this.isTerminal && !isTable ? harmless(chunk, name) : chunk);
    if (this.file && outputHeader !== false) refuseReplacingData(this.file, argumentAfter(this.file.path));
    await this.file?.commit();
  }

  private write(data: Chunk): void {
    progress.stop();
    if (this.file) this.file.write(data);
    else this.print(data);
  }
}

function argumentAfter(argument: string): string | undefined {
  const at = process.argv.indexOf(argument);
  return at < 0 ? undefined : process.argv.at(at + 1);
}

/** A terminal would obey a control character in any format. */
function harmless(chunk: Chunk, format: WriterName): string {
  return Buffer.from(chunk)
    .toString()
    .replace(/[^\n\t]+/g, format.startsWith('json') ? visibleInJson : visible);
}
