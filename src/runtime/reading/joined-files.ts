// Setting out to read an input takes as long as reading some 100 KB of it, so small files are put end to end and read as
// one batch. No head is opened: the batch itself must show that no file had anything to settle.
import { dirname } from 'node:path';
import { KaggError, type Place } from '../../base/errors.js';
import type { Batch } from '../../columns/batch.js';
import type { ColumnExpr } from '../../columns/input-expr.js';
import { columnKey, type Column } from '../../columns/schema.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { ColumnBinding, Context, Input, Layout } from '../../formats/contract.js';
import type { Convention } from '../../formats/conventions.js';
import { hasPlainDates, plainMarkOf } from '../../formats/evidence.js';
import type { Findings } from '../../formats/findings.js';
import { formatOf, joinedLayoutOf } from '../../formats/registry.js';
import { lineCountOf } from '../../formats/text/layout.js';
import type { OpenInput } from '../../storage/sources/open.js';
import { heldSource } from '../../storage/sources/own-source.js';
import type { Binding, Traits } from './binding.js';
import { Claims } from './claims.js';
import { PartitionReader, type Workplace } from './partition-reader.js';

export const JOINED_BYTES = 2 * 2 ** 20;
const LF = Buffer.from('\n');

/** Neighbours that have one layout, or a file that has none by itself. */
export interface Stretch<File> {
  files: File[];
  layout?: Layout;
}

export function stretchesOf<File extends { input: OpenInput }>(
  files: readonly File[],
  context: Context,
): Stretch<File>[] {
  const stretches: Stretch<File>[] = [];
  let bytes = 0;
  for (const file of files) {
    const { name, head } = file.input;
    // A folder such as `day=01` gives its files a column.
    const layout = dirname(name).includes('=') ? undefined : joinedLayoutOf(file.input, context);
    const isAlike = layout && JSON.stringify(layout) === JSON.stringify(stretches.at(-1)?.layout);
    if (!isAlike || bytes + head.length > JOINED_BYTES) {
      stretches.push({ files: [], layout });
      bytes = 0;
    }
    stretches[stretches.length - 1].files.push(file);
    bytes += head.length;
  }
  return stretches;
}

/** Whole inputs of one layout, as one. */
export class JoinedFiles {
  private readonly pointed: Column[] = [];
  private isDeclined = false;

  constructor(
    private readonly parts: readonly OpenInput[],
    private readonly layout: Layout,
    private readonly binding: Binding,
  ) {}

  /** Gives nothing, having combined nothing, if the files must be read one by one. So they must to word a bad row. */
  async read(
    base: number,
    workplace: Workplace,
    markers?: string[],
  ): Promise<{ findings: Findings; traits: Traits } | undefined> {
    const format = formatOf(this.layout);
    const pieces = this.parts.flatMap(piecesOf);
    const end = pieces.reduce((sum, { length }) => sum + length, 0);
    const task = {
      input: this.bound(markers),
      splits: format.split({ start: 0, end }, { bytes: end, count: 1 }),
      base,
      chain: format.chain?.({ offset: 0, line: 1 }).shared,
      claims: new Claims().shared,
    };
    const reader = new PartitionReader(task, heldSource(pieces), workplace, (batch) => this.screen(batch));
    const { findings, failure } = await reader.readAll();
    if (this.isDeclined || failure?.problem?.place) return undefined;
    if (failure) throw new KaggError(failure.problem!);

    const { firstSkipped, currencies } = findings;
    for (const found of firstSkipped ? [firstSkipped, ...currencies] : currencies)
      found.place = this.placeOf(found.place);
    const { name } = task.input;
    const conventions = this.pointed.map((column): Convention => ({
      column,
      type: 'number',
      way: 'point',
      isShown: true,
      input: name,
    }));
    return { findings, traits: { name, title: format.title, isOpen: true, conventions, extras: [] } };
  }

  private bound(markers?: string[]): Input {
    const members = new Map(this.binding.elementMembers);
    const names = new Map(this.binding.readings.map(({ column }) => [columnKey(column), column.name]));
    const columns = [...names].map(([key, name], index): ColumnBinding => ({
      key,
      name,
      index,
      mark: 'point',
      elementMembers: members.get(key),
    }));
    return { name: this.parts[0].name, layout: this.layout, columns, markers };
  }

  private screen(batch: Batch): void {
    this.isDeclined = !batch.isAll || !this.binding.readings.every((reading) => this.isPlain(batch, reading));
    if (this.isDeclined) throw new Error('the files are not plain');
  }

  /** Whether a column reads the same whatever its file, or any other, shows. */
  private isPlain(batch: Batch, { type, column }: ColumnExpr): boolean {
    if (type === 'text') return true;
    const cells = batch.read({ op: 'column', type: 'text', column }, []) as Texts;
    if (type === 'date') return hasPlainDates(cells);
    const mark = plainMarkOf(cells);
    if (mark === 'point') this.pointed.push(column);
    return mark !== undefined;
  }

  private placeOf(place: Place): Place {
    let { line } = place;
    for (const part of this.parts) {
      // Most places are on the first line, which needs no counting.
      const count = line > 1 ? lineCountOf(Buffer.concat(piecesOf(part))) : 1;
      if (line <= count) return { ...place, file: part.name, line };
      line -= count;
    }
    return place;
  }
}

function piecesOf({ head }: OpenInput): Buffer[] {
  return head.at(-1) === LF[0] ? [head] : [head, LF];
}
