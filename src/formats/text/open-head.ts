import { indexesOf, type Column } from '../../columns/schema.js';
import { Texts } from '../../columns/texts/texts.js';
import { HeldSamples, type Sample } from '../held-samples.js';
import { cellsAt, TextHead } from './head.js';
import type { TextLayout } from './layout.js';

/** Past this many scans for one member each, a scan for all of them is the cheaper. */
const LONE_SCANS = 24;
/** Where members are named by ids there are as many as records, and each may cost a scan. */
const MOST_WITNESSES = 256;

/** The head of a text format whose records need not have the same members. */
export abstract class OpenHead<Own extends TextLayout> extends TextHead<Own> {
  readonly isOpen = true;
  readonly isEmpty =
    this.input.size === this.input.head.length && this.input.head.subarray(this.layout.start).every(isBlank);
  private loneScans = 0;
  private readonly samples = new HeldSamples();

  names(): readonly string[] {
    return this.once('names', () => this.withRecords((records) => this.namesIn(records)));
  }

  has(name: string): boolean {
    if (this.isInScanOfAll({ name })) return true;
    return this.once(`has ${name}`, () => this.scanLone(name, ({ isSeen }) => isSeen));
  }

  /** The names of the values in some valid records, in order of appearance. */
  protected abstract namesIn(records: Texts): string[];

  /** Those of the names whose strings may pass a test, which only strings with digits do. */
  protected abstract namesPassing(records: Texts, test: (strings: Texts) => boolean): string[];

  protected override witnesses(shows: (cells: Texts) => boolean): Column[] {
    const names = this.withRecords((records) => this.namesPassing(records, shows));
    return names.slice(0, MOST_WITNESSES).map((name) => ({ name }));
  }

  sample<T>(column: Column, answer: (cells: Texts) => T): T {
    if (this.isInScanOfAll(column)) return answer(cellsAt(this.scanAll(), this.indexOf(column)));
    return this.scanLone(column.name, ({ cells }) => answer(cells));
  }

  private scanLone<T>(name: string, answer: (sample: Sample) => T): T {
    const scanFor = (use: (sample: Sample) => T): T =>
      this.scanOnly([name], ({ scanner, scan }) => {
        const { find, types, isSeen } = scanner.cells(scan, 0);
        return use({ cells: Texts.ofSpans(find(), types), isSeen });
      });
    return this.samples.use(name, scanFor, answer);
  }

  private withRecords<T>(read: (records: Texts) => T): T {
    return this.scanOnly([], ({ scan }) => read(Texts.ofSpans(scan.rows)));
  }

  /** Whether to take a member from the scan of all, which must have had room and met no other bad record. */
  private isInScanOfAll({ name }: Column): boolean {
    if (++this.loneScans <= LONE_SCANS || indexesOf(this.names(), name).length !== 1) return false;
    const { scan } = this.scanAll();
    const badRecords = this.once('bad records', () => this.scanOnly([], (lone) => lone.scan.issues.length));
    return !scan.isFull && scan.issues.length === badRecords;
  }
}

function isBlank(byte: number): boolean {
  return /\s/.test(String.fromCharCode(byte));
}
