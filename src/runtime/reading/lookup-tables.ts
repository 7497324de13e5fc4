// Reads the tables of `--lookup`, on the main thread.
import { createHash } from 'node:crypto';
import { dataError } from '../../base/errors.js';
import { quoted, sized } from '../../base/wording.js';
import type { Batch } from '../../columns/batch.js';
import { unknownName } from '../../columns/schema.js';
import { delimit, joinFields } from '../../columns/texts/spans.js';
import type { Texts } from '../../columns/texts/texts.js';
import { asTexts, faultsOf, type Doubt } from '../../columns/vector.js';
import { rulesIn } from '../../formats/column-reader.js';
import type { Head, Input } from '../../formats/contract.js';
import { Ledger } from '../../formats/ledger.js';
import { Expressions } from '../../operators/row/expressions.js';
import { keyIndex, tablePiece, type TablePiece } from '../../operators/row/lookup-table.js';
import { Evaluator } from '../../query/evaluator.js';
import { columnsOf, type Expr } from '../../query/expr.js';
import type { LookupStep } from '../../query/rows/row-steps.js';
import type { Job } from '../job.js';
import { refuseAsTable } from './open-table.js';
import { sharedGrain } from './pace.js';
import { readAlone } from './read-alone.js';

/** Each thread keeps the tables in its kernel, which has 2 GiB in all. */
const MAX_TABLE_BYTES = 2 ** 30;

export interface ReadTable {
  pieces: TablePiece[];
  /** Of the cells that are read. */
  digest: string;
  /** What one thread's copy takes. */
  bytes: number;
}

export async function readTables(heads: Head[], { plan, memory }: Job): Promise<ReadTable[]> {
  const tables = [];
  let allowance = Math.min(memory, MAX_TABLE_BYTES);
  for (const [table, head] of heads.entries()) {
    const step = plan.rowSteps!.find((each) => each.operator === 'lookup' && each.table === table) as LookupStep;
    try {
      tables.push(await new TableReader(head, step, plan.ignoresCase, allowance).read());
      allowance -= tables[table].bytes;
    } catch (error) {
      refuseAsTable(error);
    }
  }
  return tables;
}

class TableReader {
  /** What a thread will need for the rows so far. */
  private bytes = 0;
  private readonly pieces: TablePiece[] = [];
  private readonly hash = createHash('sha256');
  private readonly ledger = new Ledger('refuse');
  private readonly index;
  private readonly columns: Expr[];
  private readonly input: Input;
  private readonly expressions: Expressions;

  constructor(
    private readonly head: Head,
    private readonly step: LookupStep,
    ignoresCase: boolean,
    private readonly allowance: number,
  ) {
    this.columns = step.columns.map((column) => ({ op: 'column', type: 'text', column, markers: 'none' }));
    const absent =
      head.isOpen && !head.isEmpty && step.keys.flatMap(columnsOf).find(({ column }) => !head.has(column.name));
    if (absent) throw unknownName(`${head.input.name} column`, absent.column.name, head.names());
    const readings = [...step.keys, ...this.columns].flatMap(columnsOf);
    head.vouch?.(readings, { selecting: readings, countsRows: false, skipsBadRows: false });
    this.input = head.bind(readings);
    this.expressions = new Expressions(new Evaluator(ignoresCase, (column) => rulesIn(this.input, column)));
    this.index = keyIndex(ignoresCase);
  }

  async read(): Promise<ReadTable> {
    const { head, input, ledger } = this;
    const splits = readAlone(head, { input, ledger, grain: sharedGrain(head.input) }, (batch) => this.add(batch));
    try {
      while (!(await splits.next()).done);
    } finally {
      this.index.free();
    }
    return { pieces: this.pieces, digest: this.hash.digest('hex'), bytes: this.bytes };
  }

  private add(batch: Batch): void {
    const doubts: Doubt[] = [];
    const evaluate = this.expressions.over(batch);
    const [keys, columns] = [this.step.keys, this.columns].map((exprs) =>
      exprs.map((expr) => asTexts(evaluate(expr, doubts))),
    );
    batch.settle(faultsOf(doubts));
    if (batch.length === 0) return;

    const indexBytes = this.index.bytes;
    this.refuseRepeats(batch, keys);
    this.pieces.push(tablePiece(keys, columns));
    this.hash.update(delimit([...keys, ...columns], 0xff, 0xfe).bytes);
    this.bytes += this.index.bytes - indexBytes + this.pieces.at(-1)!.byteLength + 8 * batch.length * columns.length;
    if (this.bytes <= this.allowance) return;
    const hint = this.allowance < MAX_TABLE_BYTES ? '--memory raises it; ' : '';
    throw dataError({
      reason: `${this.input.name}: the lookup table does not fit in the memory budget of ${sized(this.allowance)}`,
      hint: `${hint}the larger file should be the input, and the smaller the table`,
    });
  }

  private refuseRepeats(batch: Batch, keys: Texts[]): void {
    const known = this.index.size;
    const { ids, firstRows } = this.index.intern(joinFields(keys));
    if (firstRows.length === batch.length) return;
    const row = ids.findIndex((id, at) => id !== known + at);
    const key = keys.map((cells) => quoted(cells.at(row))).join(', ');
    const hint = 'a row may match only one row of a table; --on a,b matches on two columns';
    throw dataError({ reason: `the lookup table has the key ${key} twice`, hint }, batch.placeOf(row));
  }
}
