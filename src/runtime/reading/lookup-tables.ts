// Reads the tables of `--lookup`, on the main thread.
import { createHash } from 'node:crypto';
import { dataError } from '../../base/errors.js';
import { sized } from '../../base/wording.js';
import type { Batch } from '../../columns/batch.js';
import { unknownName } from '../../columns/schema.js';
import { delimit, totalLength } from '../../columns/texts/spans.js';
import { asTexts, faultsOf, type Doubt } from '../../columns/vector.js';
import { rulesIn } from '../../formats/column-reader.js';
import type { Head, Input } from '../../formats/contract.js';
import { Ledger } from '../../formats/ledger.js';
import { Expressions } from '../../operators/row/expressions.js';
import { tablePiece, type PieceLines, type TablePiece } from '../../operators/row/lookup-table.js';
import { Evaluator } from '../../query/evaluator.js';
import { columnsOf, type Expr } from '../../query/expr.js';
import type { LookupStep } from '../../query/rows/row-steps.js';
import type { Job } from '../job.js';
import { refuseAsTable } from './open-table.js';
import { sharedGrain } from './pace.js';
import { readAlone } from './read-alone.js';

/** Each thread keeps the tables in its kernel, which has 2 GiB in all. */
const MAX_TABLE_BYTES = 2 ** 30;
/** What a key takes in a thread's index, beside its own bytes. */
const INDEX_BYTES = 40;
const FEW_ROWS = 500;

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
  }

  async read(): Promise<ReadTable> {
    const { head, input, ledger } = this;
    const splits = readAlone(head, { input, ledger, grain: sharedGrain(head.input) }, (batch) => this.add(batch));
    while (!(await splits.next()).done);
    return { pieces: this.pieces, digest: this.hash.digest('hex'), bytes: this.bytes };
  }

  private add(batch: Batch): void {
    const doubts: Doubt[] = [];
    const evaluate = this.expressions.over(batch);
    const [keys, columns] = [this.step.keys, this.columns].map((exprs) =>
      exprs.map((expr) => asTexts(evaluate(expr, doubts))),
    );
    batch.settle(faultsOf(doubts, batch.length));
    if (batch.length === 0) return;

    this.pieces.push(tablePiece(linesOf(batch), keys, columns));
    this.hash.update(delimit([...keys, ...columns], 0xff, 0xfe).bytes);
    const keyBytes = keys.reduce((sum, cells) => sum + totalLength(cells.spans()), 0);
    this.bytes += keyBytes + this.pieces.at(-1)!.byteLength + batch.length * (INDEX_BYTES + 8 * columns.length);
    if (this.bytes <= this.allowance) return;
    const hint = this.allowance < MAX_TABLE_BYTES ? '--memory raises it; ' : '';
    throw dataError({
      reason: `${this.input.name}: the lookup table does not fit in the memory budget of ${sized(this.allowance)}`,
      hint: `${hint}the larger file should be the input, and the smaller the table`,
    });
  }
}

function linesOf(batch: Batch): PieceLines {
  const rows = batch.length;
  const { file, line } = batch.placeOf(0);
  // Rows of JSON may share a line, so a few are not judged by their ends.
  const isUnbroken = rows > FEW_ROWS && batch.placeOf(rows - 1).line === line + rows - 1;
  return { file, rows, lines: isUnbroken ? [line] : Array.from({ length: rows }, (_, row) => batch.placeOf(row).line) };
}
