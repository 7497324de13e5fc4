import { isAscii } from 'node:buffer';
import { copyInto } from '../base/arrays.js';
import type { Batch } from '../columns/batch.js';
import type { ColumnExpr, InputExpr } from '../columns/input-expr.js';
import { pack } from '../columns/texts/spans.js';
import type { Texts } from '../columns/texts/texts.js';
import { asTexts, faultsOf, type Doubt } from '../columns/vector.js';
import { parseRecords } from '../formats/json/records.js';
import type { Holding } from '../kernel/holding.js';
import { bytesAt, integersAt } from '../kernel/instance.js';
import type { RecordMaker } from './record-maker.js';

const RUN_ROWS = 256;

type Members = Record<string, unknown>;

/** A batch's cells, kept until `memory` is freed, from which objects are made a few at a time. */
export class HeldBatch {
  private readonly length: number;
  private readonly records?: HeldTexts;
  private readonly columns: { name: string; cells: HeldTexts }[];

  /** With `hasRecords`, each object is the row's record, and `columns` are added to it. */
  constructor(batch: Batch, columns: readonly ColumnExpr[], hasRecords: boolean, memory: Holding) {
    const leaves: InputExpr[] = hasRecords ? [...columns, { op: 'record', type: 'text' }] : [...columns];
    const doubts: Doubt[] = [];
    const vectors = leaves.map((leaf) => batch.read(leaf, doubts));
    batch.settle(faultsOf(doubts, batch.length));
    const held = vectors.map((vector) => new HeldTexts(asTexts(vector), memory));
    this.length = batch.length;
    this.records = held.at(columns.length);
    this.columns = columns.map(({ column }, index) => ({ name: column.name, cells: held[index] }));
  }

  *runs(make: RecordMaker): Generator<Members[]> {
    for (let start = 0; start < this.length; start += RUN_ROWS) {
      const end = Math.min(start + RUN_ROWS, this.length);
      const columns = this.columns.map(({ cells }) => cells.strings(start, end));
      yield this.records ? this.extended(this.records.strings(start, end), columns) : made(make, columns, end - start);
    }
  }

  private extended(records: string[], columns: string[][]): Members[] {
    const objects = parseRecords(records);
    this.columns.forEach(({ name }, index) => setEach(objects, name, columns[index]));
    return objects;
  }
}

function made(make: RecordMaker, columns: string[][], count: number): Members[] {
  const objects = new Array<Members>(count);
  for (let row = 0; row < count; row++) objects[row] = make(columns, row);
  return objects;
}

function setEach(objects: Members[], name: string, values: string[]): void {
  for (let index = 0; index < objects.length; index++) objects[index][name] = values[index];
}

class HeldTexts {
  /** The texts lie one after another. */
  private readonly spans: Int32Array;
  private readonly isAscii: boolean;

  constructor(texts: Texts, memory: Holding) {
    const { spans, bytes } = pack(texts.spans(), (size) => memory.allocate(size));
    this.spans = integersAt(memory.allocate(spans.byteLength), spans.length);
    copyInto(this.spans, spans);
    this.isAscii = isAscii(bytes);
  }

  /** ASCII is decoded at once and cut up, which is several times as fast as a call for each text. */
  strings(start: number, end: number): string[] {
    const { spans } = this;
    const base = spans[2 * start];
    const bytes = bytesAt(base, spans[2 * end - 2] + spans[2 * end - 1] - base);
    const ascii = this.isAscii || isAscii(bytes) ? bytes.toString('latin1') : undefined;
    const strings = new Array<string>(end - start);
    for (let row = start, from = 0; row < end; row++) {
      const to = from + spans[2 * row + 1];
      strings[row - start] = ascii === undefined ? bytes.toString('utf8', from, to) : ascii.slice(from, to);
      from = to;
    }
    return strings;
  }
}
