// An output as a fraction of its sum over the groups that agree on some keys.
import { sumOf } from '../../aggregates/states/sums.js';
import { grown } from '../../base/arrays.js';
import { divide } from '../../columns/numbers/doubles.js';
import type { Numbers } from '../../columns/numbers/numbers.js';
import { repeated } from '../../columns/numbers/repeated.js';
import { presentRows } from '../../columns/vector.js';
import { range } from '../../kernel/ranges.js';
import type { Expr } from '../../query/expr.js';
import { Decimal } from '../../scalars/decimal.js';
import type { Operator, Survey } from './contract.js';
import { Expressions } from './expressions.js';
import { Grouping } from './grouping.js';
import { splitTotals, take, type Rows } from './rows.js';
import { isLabel, labelRows } from './totals.js';

export interface Sharing {
  expr: Expr;
  keys: number[];
  /** What is divided by the sum. With none, the sum itself is wanted. */
  part?: Expr;
  /** A first pass adds a column, and a later one mends it for the totals that keep some keys and lack others. */
  mends?: { kept: number[]; lacked: number[] };
}

/** Exact sums of an expression, by id, each missing if it has no value. Totals are left out. */
class Wholes {
  private readonly sums = sumOf(0).create();
  private hasValue = new Uint8Array(0);

  constructor(
    private readonly expr: Expr,
    private readonly expressions: Expressions,
  ) {}

  add(rows: Rows, ids: Int32Array, idCount: number): void {
    const values = this.expressions.begin(rows).value<Numbers>(this.expr);
    const present = presentRows(values, range(0, ids.length));
    this.sums.grow(idCount);
    this.sums.add({ ids, rows: present, position: 0 }, [values]);
    this.hasValue = grown(this.hasValue, idCount);
    for (let at = 0; at < present.length; at++) this.hasValue[ids[present[at]]] = 1;
  }

  read(ids: Int32Array, idCount: number): Numbers {
    this.sums.grow(idCount);
    const wholes = this.sums.read(ids).numbers();
    for (let row = 0; row < ids.length; row++) if (!this.hasValue[ids[row]]) wholes.set(row, null);
    return wholes;
  }

  free(): void {
    this.sums.free?.();
  }
}

export const share: Operator<Sharing> = {
  need: ({ keys }) => ({ partitionBy: keys, isWhole: false }),
  start(sharing, { ignoresCase, noteUnit }) {
    const expressions = new Expressions(ignoresCase, noteUnit);
    const grouping = new Grouping(sharing.keys, ignoresCase);
    const wholes = new Wholes(sharing.expr, expressions);
    const wholesOf = (rows: Rows): Numbers => wholes.read(grouping.idsOf(rows), grouping.keys.size);
    return {
      look(rows) {
        const { details } = splitTotals(rows);
        if (details.positions.length > 0) wholes.add(details, grouping.idsOf(details), grouping.keys.size);
      },
      apply: (rows, emit) => emit(withShares(rows, wholesOf, sharing, expressions)),
      free() {
        grouping.free();
        wholes.free();
      },
    };
  },
};

/** The sum of an expression over all groups. */
export const sumOfAll: Survey<Expr, string> = {
  of(rows, expr, { ignoresCase, noteUnit }) {
    const { details } = splitTotals(rows);
    if (details.positions.length === 0) return '0';
    const wholes = new Wholes(expr, new Expressions(ignoresCase, noteUnit));
    try {
      wholes.add(details, new Int32Array(details.positions.length), 1);
      return wholes.read(range(0, 1), 1).at(0)?.toString() ?? '0';
    } finally {
      wholes.free();
    }
  },
  merge: (a, b) => Decimal.parse(a).plus(Decimal.parse(b)).toString(),
};

/** A share by no key needs only `sumOfAll`, and so no thread has to see every row. */
export const shareOfAll: Operator<Sharing & { whole: string }> = {
  need: () => 'any batch',
  start(sharing, { ignoresCase, noteUnit }) {
    const expressions = new Expressions(ignoresCase, noteUnit);
    const whole = Decimal.parse(sharing.whole);
    const wholesOf = (rows: Rows): Numbers => repeated(whole, rows.positions.length);
    return {
      apply: (rows, emit) => emit(withShares(rows, wholesOf, sharing, expressions)),
    };
  },
};

function withShares(
  rows: Rows,
  wholesOf: (rows: Rows) => Numbers,
  { part, mends }: Sharing,
  expressions: Expressions,
): Rows {
  const { columns } = rows;
  const sharesOf = (some: Rows): Numbers =>
    part ? divide(expressions.begin(some).value<Numbers>(part), wholesOf(some)) : wholesOf(some);
  if (!mends) return { ...rows, columns: [...columns, sharesOf(rows)] };

  const { kept, lacked } = mends;
  const own = labelRows(columns[lacked[0]]).filter(
    (row) => lacked.every((key) => isLabel(columns[key], row)) && !kept.some((key) => isLabel(columns[key], row)),
  );
  if (own.length === 0) return rows;
  const mended = sharesOf(take(rows, own));
  own.forEach((row, index) => (columns.at(-1) as Numbers).copy(row, mended, index));
  return rows;
}
