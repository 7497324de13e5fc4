import type { Place } from '../../base/errors.js';
import { RowMap } from '../../columns/rows/row-map.js';
import { gatherBytes } from '../../columns/rows/selection.js';
import { FALSE, TRUE, Truths } from '../../columns/truths.js';
import { trueRows, type CellFault, type Doubt, type Unit, type Vector } from '../../columns/vector.js';
import type { Ledger } from '../../formats/ledger.js';
import { range } from '../../kernel/ranges.js';
import type { RowBatch } from '../../operators/row/contract.js';
import { withSiblings } from '../../operators/row/expanded-batch.js';
import type { Node } from '../../query/evaluator.js';
import type { RowLeaf } from '../../query/expr.js';
import { NARROW_SHARE, Scope } from '../../query/scope.js';

/** Takes one batch through the tests of a query, and collects the doubts that its rows reach on their way. */
export class Sieve {
  private scope: Scope<RowLeaf>;
  /** Of the scope's rows, those that have passed every test. */
  private passed: Int32Array;
  /** By their rows in the batch. */
  private readonly faults: RowMap<CellFault>;
  private readonly units: Extract<Doubt, { unit: Unit }>[] = [];

  constructor(private readonly batch: RowBatch) {
    this.faults = new RowMap(batch.length);
    this.scope = new Scope(batch);
    this.passed = range(0, batch.length);
  }

  get isWhole(): boolean {
    return !this.scope.rows;
  }

  /** How many rows its values have. */
  get length(): number {
    return this.scope.length;
  }

  placeOf(row: number): Place {
    return this.batch.placeOf(this.rowInBatch(row));
  }

  pass(test: Node): void {
    this.passed = trueRows(this.value<Truths>(test), this.passed);
    if (this.passed.length > NARROW_SHARE * this.length) return;
    this.scope = this.scope.narrowed(this.passed);
    this.passed = range(0, this.length);
  }

  /** A node's value in the rows that have passed every test, and of which `guard` gives true. Others may lack it. */
  value<T extends Vector = Vector>(node: Node, guard?: () => Truths): T {
    const { scope, faults } = this;
    const amongPassed = (truths: Truths): Truths =>
      this.passed.length === this.length ? truths : Truths.ofRows(trueRows(truths, this.passed), this.length);
    const { value, doubts } = guard ? scope.guarded(node, () => amongPassed(guard())) : scope.outcome(node);
    const isPassed = doubts.length > 0 ? Truths.ofRows(this.passed, this.length).values : [];
    for (const doubt of doubts) {
      if (isPassed[doubt.row] !== TRUE) continue;
      const row = this.rowInBatch(doubt.row);
      if ('unit' in doubt) this.units.push({ ...doubt, row });
      else faults.add(row, doubt.fault);
    }
    return value as T;
  }

  /** Settles the batch with the first fault of each row, and gives the sound ones among the rows that have passed. */
  settle(ledger: Ledger): Int32Array {
    this.acceptUnits(ledger);
    const faults = withSiblings(ledger.worded(this.faults), this.batch);
    this.batch.settle(faults);
    if (faults.size === 0) return this.passed;
    const isSound = new Uint8Array(this.batch.length).fill(TRUE);
    for (const row of faults.rows) isSound[row] = FALSE;
    return trueRows(new Truths(this.scope.rows ? gatherBytes(isSound, this.scope.rows) : isSound), this.passed);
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
    return this.scope.rows?.[row] ?? row;
  }
}
