import type { Batch, RowFault } from '../../columns/batch.js';
import {
  asTexts,
  nullWhereEmpty,
  presentRows,
  trueRows,
  type CellFault,
  type Doubt,
  type Unit,
} from '../../columns/vector.js';
import { rulesIn } from '../../formats/column-reader.js';
import type { Input } from '../../formats/contract.js';
import type { Ledger } from '../../formats/ledger.js';
import { range } from '../../kernel/ranges.js';
import type { RowBatch } from '../../operators/row/contract.js';
import { withSiblings } from '../../operators/row/expanded-batch.js';
import { Evaluator, type Node, type Reach } from '../../query/evaluator.js';
import type { RowLeaf } from '../../query/expr.js';
import { FALSE, TRUE, Truths } from '../../columns/truths.js';
import type { Reshaped, SlotFeed } from '../tables/reshaped.js';
import type { StateLayout } from '../tables/state-layout.js';

interface SlotNodes {
  args: Node[];
  present: Node[];
  where?: Node;
  rowsSignature: string;
  joinsFrom?: number;
}

const NO_FAULTS: ReadonlyMap<number, RowFault> = new Map();

/** Reshapes batches into keys and value tuples. */
export class Reshaper {
  private readonly evaluator: Evaluator<RowLeaf>;
  private readonly where?: Node;
  private readonly condition?: Node;
  private readonly keys: Node[];
  private readonly slots: SlotNodes[];
  private readonly all: Node[];

  constructor(
    private readonly layout: StateLayout,
    input: Input,
    private readonly ledger: Ledger,
  ) {
    const { where, condition, keys, ignoresCase } = layout.plan;
    this.evaluator = new Evaluator(ignoresCase, (column) => rulesIn(input, column));
    const compile = this.evaluator.compile.bind(this.evaluator);
    this.where = where && compile(where);
    this.condition = condition && compile(condition);
    this.keys = keys.map(compile);
    this.slots = layout.slots.map((slot) => ({
      args: slot.args.map(compile),
      present: slot.present.map(compile),
      where: slot.where && compile(slot.where),
      rowsSignature: slot.rowsSignature,
      joinsFrom: slot.need.joinsFrom,
    }));
    const slotNodes = this.slots.flatMap((slot) => [...slot.args, ...slot.present, slot.where]);
    this.all = [...new Set([this.where, this.condition, ...this.keys, ...slotNodes])].filter(
      (node) => node !== undefined,
    );
  }

  get batchRows(): number {
    return this.evaluator.batchRows;
  }

  /** Every cell is checked before any key is made, so that a bad row leaves nothing behind. */
  reshape(batch: RowBatch): Reshaped | undefined {
    const { evaluator } = this;
    evaluator.begin(batch);
    for (const node of this.all) evaluator.value(node);
    const faults = evaluator.hasDoubts ? withSiblings(this.settleDoubts(batch), batch) : NO_FAULTS;
    batch.settle(faults);

    const good = faults.size > 0 ? rowsWithout(faults, batch.length) : range(0, batch.length);
    const keyed = this.select(this.where, good);
    const matched = this.select(this.condition, keyed);
    if (keyed.length === 0) return undefined;
    const fields = this.keys.map((node, index) => {
      const texts = asTexts(evaluator.value(node));
      return this.layout.plan.keys[index].op === 'column' ? texts : nullWhereEmpty(texts);
    });
    const { length, position } = batch;
    const joined = fields.length > 1 ? batch.joined?.(fields) : undefined;
    return { length, position, fields, joined, keyed, feeds: this.feedsOf(batch, matched) };
  }

  private feedsOf(batch: Batch, matched: Int32Array): SlotFeed[] {
    const selections = new Map<string, Int32Array>();
    return this.slots.map(({ args, present, where, rowsSignature, joinsFrom }) => {
      const rows =
        selections.get(rowsSignature) ??
        present.reduce((kept, node) => presentRows(node.value!, kept), this.select(where, matched));
      selections.set(rowsSignature, rows);
      const values = args.map((node) => node.value!);
      const cells = joinsFrom === undefined ? undefined : batch.joined?.(values.slice(joinsFrom));
      return { rows, args: cells ? [...values.slice(0, joinsFrom), cells] : values };
    });
  }

  private select(condition: Node | undefined, rows: Int32Array): Int32Array {
    return condition ? trueRows(condition.value as Truths, rows) : rows;
  }

  /** The first fault that the query reaches in each row. The doubts of the other rows are accepted. */
  private settleDoubts(batch: Batch): Map<number, RowFault> {
    const faults = new Map<number, CellFault>();
    const others: Extract<Doubt, { accept: unknown }>[] = [];
    const visit = (node: Node | undefined, isReached: Reach): void => {
      if (!node) return;
      this.evaluator.visitDoubts(node, isReached, (doubt) => {
        if ('accept' in doubt) others.push(doubt);
        else if (!faults.has(doubt.row)) faults.set(doubt.row, doubt.fault);
      });
    };
    const holds = (node: Node | undefined, row: number): boolean =>
      !node || (node.value as Truths).values[row] === TRUE;
    const isPicked: Reach = (row) => holds(this.where, row);
    const isMatched: Reach = (row) => isPicked(row) && holds(this.condition, row);

    visit(this.where, () => true);
    for (const node of [this.condition, ...this.keys]) visit(node, isPicked);
    for (const { args, present, where } of this.slots) {
      visit(where, isMatched);
      for (const node of new Set([...args, ...present])) visit(node, (row) => isMatched(row) && holds(where, row));
    }
    const firsts = new Map<Unit, (typeof others)[number]>();
    for (const doubt of others) {
      if (doubt.row < (firsts.get(doubt.unit)?.row ?? Infinity) && !faults.has(doubt.row))
        firsts.set(doubt.unit, doubt);
    }
    for (const { row, unit, accept } of [...firsts.values()].sort((a, b) => a.row - b.row)) {
      this.ledger.noteUnit(batch, row, unit);
      accept();
    }
    return this.ledger.worded(faults);
  }
}

function rowsWithout(faults: ReadonlyMap<number, RowFault>, length: number): Int32Array {
  const truths = new Uint8Array(length).fill(TRUE);
  for (const row of faults.keys()) truths[row] = FALSE;
  return trueRows(new Truths(truths), range(0, length));
}
