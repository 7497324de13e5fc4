import type { Place } from '../../base/errors.js';
import type { RowFault } from '../../columns/batch.js';
import { gatherBytes } from '../../columns/rows/selection.js';
import { FALSE, TRUE, Truths } from '../../columns/truths.js';
import { trueRows, type CellFault, type Doubt, type Unit } from '../../columns/vector.js';
import type { Ledger } from '../../formats/ledger.js';
import { range } from '../../kernel/ranges.js';
import type { RowBatch } from '../../operators/row/contract.js';
import { withSiblings } from '../../operators/row/expanded-batch.js';
import { Narrowed } from '../../operators/row/narrowed.js';
import type { Evaluator, Node } from '../../query/evaluator.js';
import type { RowLeaf } from '../../query/expr.js';

/** A batch is narrowed once no more than this share of its rows is left. */
const NARROW_SHARE = 0.7;

/** Takes one batch through the tests of a query, and collects the doubts that its rows reach on their way. */
export class Sieve {
  /** The rows that the evaluator works on, if it has left some out. */
  private narrowed?: Narrowed;
  /** Of the evaluator's rows, those that have passed every test. */
  private passed: Int32Array;
  /** By their rows in the batch. */
  private readonly faults = new Map<number, CellFault>();
  private readonly units: Extract<Doubt, { unit: Unit }>[] = [];

  constructor(
    private readonly batch: RowBatch,
    private readonly evaluator: Evaluator<RowLeaf>,
  ) {
    this.passed = range(0, batch.length);
    evaluator.begin(batch);
  }

  get isWhole(): boolean {
    return !this.narrowed;
  }

  /** How many rows the evaluator's values have. */
  get length(): number {
    return (this.narrowed ?? this.batch).length;
  }

  placeOf(row: number): Place {
    return (this.narrowed ?? this.batch).placeOf(row);
  }

  pass(test: Node): void {
    this.evaluate([test]);
    const rows = trueRows(test.value as Truths, this.passed);
    this.passed = rows;
    if (rows.length > NARROW_SHARE * this.length) return;
    this.narrowed = this.narrowed?.narrowed(rows) ?? new Narrowed(this.batch, rows);
    this.evaluator.narrow(this.narrowed, rows);
    this.passed = range(0, rows.length);
  }

  /** Works nodes out, which the rows reach that have passed every test, and these `guards` too. */
  evaluate(nodes: readonly Node[], guards: readonly Node[] = []): void {
    const { evaluator, faults } = this;
    for (const node of nodes) evaluator.value(node);
    if (!evaluator.hasDoubts) return;
    const reached = guards.reduce((rows, guard) => trueRows(guard.value as Truths, rows), this.passed);
    const { values } = Truths.ofRows(reached, this.length);
    const visit = (doubt: Doubt): void => {
      const row = this.rowInBatch(doubt.row);
      if ('unit' in doubt) this.units.push({ ...doubt, row });
      else if (!faults.has(row)) faults.set(row, doubt.fault);
    };
    for (const node of nodes) evaluator.visitDoubts(node, (row) => values[row] === TRUE, visit);
  }

  /** Settles the batch with the first fault of each row, and gives the sound ones among the rows that have passed. */
  settle(ledger: Ledger): Int32Array {
    this.acceptUnits(ledger);
    const faults: ReadonlyMap<number, RowFault> = withSiblings(ledger.worded(this.faults), this.batch);
    this.batch.settle(faults);
    if (faults.size === 0) return this.passed;
    const isSound = new Uint8Array(this.batch.length).fill(TRUE);
    for (const row of faults.keys()) isSound[row] = FALSE;
    return trueRows(new Truths(this.narrowed ? gatherBytes(isSound, this.narrowed.rows) : isSound), this.passed);
  }

  private acceptUnits(ledger: Ledger): void {
    const firsts = new Map<Unit, (typeof this.units)[number]>();
    for (const doubt of this.units) {
      const isFirst = doubt.row < (firsts.get(doubt.unit)?.row ?? Infinity);
      if (isFirst && !this.faults.has(doubt.row)) firsts.set(doubt.unit, doubt);
    }
    for (const { row, unit, accept } of [...firsts.values()].sort((a, b) => a.row - b.row)) {
      ledger.noteUnit(this.batch, row, unit);
      accept();
    }
  }

  private rowInBatch(row: number): number {
    return this.narrowed ? this.narrowed.rows[row] : row;
  }
}
