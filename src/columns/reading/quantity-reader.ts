import type { Fault } from '../../base/errors.js';
import type { Decimal } from '../../scalars/decimal.js';
import type { Quantity } from '../../scalars/quantities.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import type { Numbers } from '../numbers/numbers.js';
import type { Texts } from '../texts/texts.js';
import type { Doubt } from '../vector.js';
import { CellReader } from './cell-reader.js';
import { parseQuantities } from './parse.js';

/** Reads durations or sizes. */
export class QuantityReader extends CellReader<Decimal, Numbers> {
  private scale = 0;
  private readonly mark = this.rules.mark ?? 'unsettled';

  constructor(
    private readonly quantity: Quantity,
    rules: ReadingRules,
    column?: string,
  ) {
    super(rules, column, true);
  }

  protected readAll(written: Texts, doubts: Doubt[]): Numbers {
    const cells = this.withoutGiven(written);
    const { vector, unparsed } = parseQuantities(cells, this.quantity, this.mark, this.scale);
    this.scale = vector.scale;
    this.readRows(cells, unparsed, doubts, (row, value) => vector.set(row, value));
    return vector;
  }

  protected readText(text: string, isLiteral: boolean): Decimal | Fault {
    return this.quantity.read(text, isLiteral ? 'point' : this.mark);
  }
}
