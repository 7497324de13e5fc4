// Compiles expressions into nodes, which a `Scope` works out for a batch at a time.
import { once } from '../base/once.js';
import { RepeatFinder } from '../columns/rows/repeats.js';
import { takeRows } from '../columns/rows/stacking.js';
import type { Column } from '../columns/schema.js';
import { Texts } from '../columns/texts/texts.js';
import { FALSE, TRUE, Truths } from '../columns/truths.js';
import type { Doubt, Vector } from '../columns/vector.js';
import { zeros } from '../kernel/ranges.js';
import { readIsoDate } from '../scalars/date-text.js';
import { Dates } from '../columns/dates/dates.js';
import { Decimal } from '../scalars/decimal.js';
import { Numbers } from '../columns/numbers/numbers.js';
import type { ReadingRules } from '../scalars/reading-rules.js';
import { leavesOf, signatureOf, type CallExpr, type ConstantExpr, type Expr, type Leaf } from './expr.js';
import type { Operation, Run } from './functions/contract.js';
import { OPERATIONS } from './functions/registry.js';

/** A compiled expression. Equal expressions share one. */
export interface Node {
  expr: Expr;
  args: Node[];
  /** Absent for a leaf that the source reads. */
  run?: (args: Vector[], doubts: Doubt[], length: number) => Vector;
  reached?: Operation['reached'];
  isConstant: boolean;
  /** The leaves of a call, but for its constants. */
  leaves: () => readonly Leaf[];
  /** Roughly what it takes once it has its arguments, where parsing a number takes 1. */
  cost: number;
  /** The one leaf that all its values follow from, if there is just one, and the cost of the calls on the way. */
  sole?: { leaf: Node; cost: number };
  /** The nodes that it is an argument of, and itself if it has been asked for. */
  users: Set<Node>;
  /** What the batches so far have shown: whether many rows of one had doubts, and for a leaf whether it repeats. */
  history: { isDoubtful: boolean; repeats: RepeatFinder };
}

/** How many worked-out values a batch should hold at most, and the fewest rows that are worth a batch. */
const BATCH_VALUES = 2 ** 21;
const FEWEST_ROWS = 2048;
const LIGHT_COST = 0.5;
const HEAVY_COST = 4;

export class Evaluator {
  private readonly nodes = new Map<string, Node>();

  /** `rulesOf` is the input's. Expressions over a result carry their rules themselves. */
  constructor(
    private readonly ignoresCase: boolean,
    private readonly rulesOf?: (column: Column) => ReadingRules,
  ) {}

  compile(expr: Expr): Node {
    const node = this.nodeOf(expr);
    node.users.add(node);
    return node;
  }

  /** Every node holds its column until the batch ends, so a long query needs short batches. */
  get batchRows(): number {
    const computed = [...this.nodes.values()].filter((node) => node.run);
    return Math.max(Math.floor(BATCH_VALUES / (computed.length + 1)), FEWEST_ROWS);
  }

  private nodeOf(expr: Expr): Node {
    const signature = signatureOf(expr);
    const known = this.nodes.get(signature);
    if (known) return known;
    const node: Node = {
      expr,
      leaves: once(() => [...new Set(leavesOf(expr))].filter((leaf): leaf is Leaf => leaf.op !== 'constant')),
      users: new Set(),
      history: { isDoubtful: false, repeats: new RepeatFinder() },
      ...this.workOf(expr),
    };
    for (const arg of node.args) arg.users.add(node);
    node.sole = soleLeafOf(node);
    this.nodes.set(signature, node);
    return node;
  }

  private workOf(expr: Expr): Work {
    if (expr.op === 'call') return this.workOfCall(expr);
    if (expr.op !== 'constant') return { args: [], isConstant: false, cost: expr.type === 'text' ? 0 : 1 };
    const repeat = repeater(expr);
    return { args: [], isConstant: true, cost: 0, run: (_args, _doubts, length) => repeat(length) };
  }

  private workOfCall(expr: CallExpr): Work {
    const { create, takes, reached, isLight } = OPERATIONS.get(expr.name)!;
    const rules = { ...(expr.origin && this.rulesOf!(expr.origin.column)), ...expr.rules };
    const run = create({ expr, ignoresCase: this.ignoresCase, rules });
    const args = expr.args.slice(0, takes).map((arg) => this.nodeOf(arg));
    const isConstant = args.length > 0 && args.every((arg) => arg.isConstant);
    const perBatch = isConstant ? onFirstRow(run) : run;
    const cost = isLight ? LIGHT_COST : HEAVY_COST;
    return { args, reached, isConstant, cost, run: (values, doubts) => perBatch(values, doubts) };
  }
}

type Work = Pick<Node, 'args' | 'run' | 'reached' | 'isConstant' | 'cost'>;

function soleLeafOf(node: Node): Node['sole'] {
  if (!node.run) return { leaf: node, cost: 0 };
  const varying = node.args.filter((arg) => !arg.isConstant).map((arg) => arg.sole);
  const leaf = varying[0]?.leaf;
  if (!leaf || varying.some((each) => each?.leaf !== leaf)) return undefined;
  return { leaf, cost: varying.reduce((sum, each) => sum + each!.cost, node.cost) };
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

/** Gives a constant for each row. */
function repeater({ type, text }: ConstantExpr): (length: number) => Vector {
  if (type === 'condition') return (length) => new Truths(new Uint8Array(length).fill(text === 'true' ? TRUE : FALSE));
  const values = [text];
  if (type === 'text') return (length) => Texts.ofCodes(zeros(length), values);
  const one = type === 'number' ? Numbers.of(Decimal.parse(text)) : Dates.from(1, () => readIsoDate(text)!);
  return (length) => takeRows(one, zeros(length));
}
