import { printNumbers } from '../columns/print.js';
import { gatherDoubles, gatherIntegers } from '../columns/selection.js';
import { ByteSet } from '../columns/spans.js';
import { CellType, type Texts } from '../columns/texts.js';
import { asTexts, nullWhereEmpty, trueRows, type Doubt, type Vector } from '../columns/vector.js';
import { Evaluator, type Node, type Source } from '../query/evaluator.js';
import type { SlotExpr } from '../query/expr.js';
import type { Output, Refinement } from '../query/plan.js';
import { range } from '../base/arrays.js';
import { Decimal } from '../scalars/decimal.js';
import { dataError } from '../base/errors.js';
import { compactJson } from '../base/json-tokens.js';
import { TRUE, type Truths } from '../columns/truths.js';
import { inOrder, takeRanks, type Ranks } from './order.js';
import { sortKeysOf } from './sort-keys.js';

const SPACES = new ByteSet(/[ \t\r\n]/);

/** What to make of finished groups. */
export interface Selection extends Refinement {
  outputs: Output[];
  limit?: number;
  decimals?: number;
  ignoresCase: boolean;
}

/** Finished groups, or rows of them, with the position at which each group began. */
export interface ResultSource extends Source<SlotExpr> {
  positions: Float64Array;
}

export interface Selected {
  /** The rows of the source that are kept. */
  rows: Int32Array;
  ranks: Ranks;
  columns: Texts[];
}

/** Applies `--having` to a batch of groups, ranks them for `--sort`, and prints those that `--limit` may let in. */
export class Selector {
  private readonly evaluator: Evaluator<SlotExpr>;
  private readonly having?: Node;
  private readonly sort: Node[];
  private readonly outputs: Node[];

  constructor(private readonly selection: Selection) {
    const evaluator = (this.evaluator = new Evaluator(selection.ignoresCase));
    this.having = selection.having && evaluator.compile(selection.having);
    this.sort = selection.sort.map(({ expr }) => evaluator.compile(expr));
    this.outputs = selection.outputs.map(({ expr }) => evaluator.compile(expr));
  }

  select(source: ResultSource): Selected {
    const { evaluator, selection } = this;
    evaluator.begin(source);
    const having = this.having && evaluator.value<Truths>(this.having);
    const [sort, outputs] = [this.sort, this.outputs].map((nodes) => nodes.map((node) => evaluator.value(node)));
    if (evaluator.hasDoubts) this.refuseFaults(having);

    let rows = having ? trueRows(having, range(0, source.length)) : range(0, source.length);
    const kept = (vector: Vector): Vector => (rows.length === source.length ? vector : vector.take(rows));
    const keys = sort.length > 0 ? sortKeysOf(selection.sort, sort.map(kept)) : undefined;
    let ranks: Ranks = { positions: gatherDoubles(source.positions, rows), keys };
    if (selection.limit !== undefined && rows.length > selection.limit) {
      const first = inOrder(ranks).subarray(0, selection.limit);
      rows = gatherIntegers(rows, first);
      ranks = takeRanks(ranks, first);
    }
    return { rows, ranks, columns: outputs.map((vector, index) => this.print(kept(vector), selection.outputs[index])) };
  }

  private refuseFaults(having: Truths | undefined): void {
    const refuse = (doubt: Doubt): void => {
      if ('fault' in doubt) throw dataError({ reason: `in the result, ${doubt.fault.reason}` });
    };
    if (this.having) this.evaluator.visitDoubts(this.having, () => true, refuse);
    const isKept = (row: number): boolean => !having || having.values[row] === TRUE;
    for (const node of [...this.sort, ...this.outputs]) this.evaluator.visitDoubts(node, isKept, refuse);
  }

  private print(vector: Vector, { role, expr }: Output): Texts {
    const places = role === 'number' ? this.selection.decimals : undefined;
    if (vector.type === 'number') return printNumbers(vector, places);
    const texts = asTexts(vector);
    if (role === 'loose') return texts.typed(CellType.Loose);
    if (role === 'record')
      return texts.patched(SPACES.find(texts), (row) => compactJson(texts.at(row))).typed(CellType.Json);
    if (expr.op === 'key' || expr.op === 'cell') return texts;
    if (places === undefined) return nullWhereEmpty(texts);
    const numbers = range(0, texts.length).filter(
      (row) => texts.typeAt(row) === CellType.Number && !texts.isMissing(row),
    );
    return nullWhereEmpty(texts.patched(numbers, (row) => Decimal.parse(texts.at(row)).toFixed(places)));
  }
}
