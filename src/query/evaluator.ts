// Evaluates expressions a batch at a time.
//
// Every expression is worked out for all rows, once, with a cell that cannot be read standing as missing. Such cells
// are noted as doubts, and `visitDoubts` then follows the guards (`and`, `or`, `if`) to find those that were reached.
import type { Fault } from '../base/errors.js';
import { takeRows } from '../columns/rows/stacking.js';
import { spelled, type Column } from '../columns/schema.js';
import { Texts } from '../columns/texts/texts.js';
import { FALSE, TRUE, Truths } from '../columns/truths.js';
import { amended, type Doubt, type Vector } from '../columns/vector.js';
import { zeros } from '../kernel/ranges.js';
import { readIsoDate } from '../scalars/date-text.js';
import { Dates } from '../columns/dates/dates.js';
import { Decimal } from '../scalars/decimal.js';
import { Numbers } from '../columns/numbers/numbers.js';
import type { ReadingRules } from '../scalars/reading-rules.js';
import {
  leavesOf,
  signatureOf,
  type CallExpr,
  type ConstantExpr,
  type Expr,
  type RowLeaf,
  type SlotExpr,
} from './expr.js';
import type { Operation, Run } from './functions/contract.js';
import { OPERATIONS } from './functions/registry.js';

/** A batch of input rows, or of finished groups. */
export interface Source<Leaf = RowLeaf | SlotExpr> {
  readonly length: number;
  read(leaf: Leaf, doubts: Doubt[]): Vector;
  /** Where rows have been multiplied: a call's value, if it reads only `leaves` that the rows had before that. */
  inherit?(call: CallExpr, leaves: readonly Leaf[], doubts: Doubt[]): Vector | undefined;
}

/** A compiled expression. Equal expressions share one. */
export interface Node {
  args: Node[];
  run(source: Source, args: Vector[], doubts: Doubt[]): Vector;
  reaches?: Operation['reaches'];
  isConstant?: boolean;
  /** Gives the value without the arguments, if the source can. */
  inherit?(source: Source, doubts: Doubt[]): Vector | undefined;
  /** Gives the value from the one that it had before the batch was narrowed. */
  carry?(): Vector;
  isInherited?: boolean;
  value?: Vector;
  doubts: Doubt[];
}

export type Reach = (row: number) => boolean;

/** How many worked-out values a batch should hold at most, and the fewest rows that are worth a batch. */
const BATCH_VALUES = 2 ** 21;
const FEWEST_ROWS = 2048;

export class Evaluator<Leaf extends RowLeaf | SlotExpr> {
  /** Whether anything evaluated in this batch has a doubt. */
  hasDoubts = false;
  private readonly nodes = new Map<string, Node>();
  private source!: Source;

  /** `rulesOf` is the input's. Expressions over a result carry their rules themselves. */
  constructor(
    private readonly ignoresCase: boolean,
    private readonly rulesOf?: (column: Column) => ReadingRules,
  ) {}

  compile(expr: Expr): Node {
    const signature = signatureOf(expr);
    let node = this.nodes.get(signature);
    if (!node) this.nodes.set(signature, (node = this.build(expr)));
    return node;
  }

  /** Every node holds its column until the batch ends, so a long query needs short batches. */
  get batchRows(): number {
    const computed = [...this.nodes.values()].filter((node) => node.args.length > 0 || node.isConstant);
    return Math.max(Math.floor(BATCH_VALUES / (computed.length + 1)), FEWEST_ROWS);
  }

  /** Moves on to another batch. */
  begin(source: Source<Leaf>): void {
    this.source = source;
    this.hasDoubts = false;
    for (const node of this.nodes.values()) node.value = node.carry = undefined;
  }

  /** Moves on to `source`, which is these rows of the batch. What has been worked out is kept, unless it is in doubt. */
  narrow(source: Source<Leaf>, rows: Int32Array): void {
    for (const node of this.nodes.values()) {
      const { value } = node;
      node.carry = value && !this.hasDoubts && !node.isConstant ? () => takeRows(value, rows) : undefined;
      node.value = undefined;
    }
    this.source = source;
    this.hasDoubts = false;
  }

  value<T extends Vector = Vector>(node: Node): T {
    if (!node.value) {
      node.doubts = [];
      const inherited = node.carry?.() ?? node.inherit?.(this.source, node.doubts);
      const args = inherited ? [] : node.args.map((arg) => this.value(arg));
      node.isInherited = inherited !== undefined;
      node.value = inherited ?? node.run(this.source, args, node.doubts);
      this.hasDoubts ||= node.doubts.length > 0;
    }
    return node.value as T;
  }

  /** Visits the doubts under an evaluated node that are reached, given that the node itself is by `isReached`. */
  visitDoubts(node: Node, isReached: Reach, visit: (doubt: Doubt) => void): void {
    const { reaches } = node;
    const evaluated = node.isInherited ? [] : node.args;
    const args = evaluated.map((arg) => arg.value!);
    const inThisCondition = (doubt: Doubt): void =>
      visit('fault' in doubt ? { row: doubt.row, fault: amended(doubt.fault, inCondition) } : doubt);
    const pass = node.value!.type === 'condition' ? inThisCondition : visit;
    evaluated.forEach((arg, index) => {
      this.visitDoubts(arg, reaches ? (row) => isReached(row) && reaches(index, args, row) : isReached, pass);
    });
    for (const doubt of node.doubts) if (isReached(doubt.row)) pass(doubt);
  }

  private build(expr: Expr): Node {
    if (expr.op === 'constant') return { args: [], isConstant: true, doubts: [], run: repeater(expr) };
    if (expr.op !== 'call') return { args: [], doubts: [], run: (source, _, doubts) => source.read(expr, doubts) };
    const { create, takes, reaches } = OPERATIONS.get(expr.name)!;
    const rules = { ...(expr.origin && this.rulesOf!(expr.origin.column)), ...expr.rules };
    const run = create({ expr, ignoresCase: this.ignoresCase, rules });
    const args = expr.args.slice(0, takes).map((arg) => this.compile(arg));
    const isConstant = args.length > 0 && args.every((arg) => arg.isConstant);
    const perBatch = isConstant ? onFirstRow(run) : run;
    const inherit = isConstant ? undefined : inheriting(expr);
    return { args, reaches, isConstant, inherit, doubts: [], run: (_, values, doubts) => perBatch(values, doubts) };
  }
}

function inheriting(expr: CallExpr): Node['inherit'] {
  let leaves: (RowLeaf | SlotExpr)[] | undefined;
  const isRead = (leaf: Expr): leaf is RowLeaf | SlotExpr => leaf.op !== 'constant';
  return (source, doubts) => source.inherit?.(expr, (leaves ??= [...new Set(leavesOf(expr))].filter(isRead)), doubts);
}

/** Works out for one row what is the same in all, such as `1.05 ^ 30`. */
function onFirstRow(run: Run): Run {
  return (args, doubts) => {
    const { length } = args[0];
    const own: Doubt[] = [];
    const first =
      length > 1
        ? run(
            args.map((arg) => arg.take(Int32Array.of(0))),
            own,
          )
        : undefined;
    return first && own.length === 0 ? takeRows(first, zeros(length)) : run(args, doubts);
  };
}

/** A `timeout` among status codes is a sound row, which leaving it out or calling it missing would keep from a count. */
function inCondition(fault: Fault): Fault {
  if (fault.maybeSound) return fault;
  const { word, column, hint } = fault;
  const [name, text] = [spelled(column ?? 'x'), /^[\w .-]{1,30}$/.test(word ?? '') ? `"${word}"` : '"…"'];
  const test = `test for it first: ${name} = ${text} or … takes such rows, and ${name} != ${text} and … passes over them`;
  const isWord = word !== undefined && !/\d/.test(word);
  return { ...fault, hint: isWord ? test : hint, maybeSound: true };
}

/** Gives a constant for each row. */
function repeater({ type, text }: ConstantExpr): Node['run'] {
  if (type === 'condition')
    return ({ length }) => new Truths(new Uint8Array(length).fill(text === 'true' ? TRUE : FALSE));
  const values = [text];
  if (type === 'text') return ({ length }) => Texts.ofCodes(zeros(length), values);
  const one = type === 'number' ? Numbers.of(Decimal.parse(text)) : Dates.from(1, () => readIsoDate(text)!);
  return ({ length }) => takeRows(one, zeros(length));
}
