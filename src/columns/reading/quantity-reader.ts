import { Decimal } from '../../scalars/decimal.js';
import type { Quantity } from '../../scalars/quantities.js';
import type { ReadingRules } from '../../scalars/reading-rules.js';
import { CellReader } from './cell-readers.js';
import { Memo } from '../texts/dictionary.js';
import type { Numbers } from '../numbers/numbers.js';
import { parseQuantities } from './parse.js';
import { CellType, type Texts } from '../texts/texts.js';
import type { Doubt } from '../vector.js';

/** Reads durations or sizes. */
export class QuantityReader extends CellReader {
  private scale = 0;
  private readonly mark = this.rules.mark ?? 'unsettled';
  private readonly memo = new Memo((text) => (this.markers.has(text) ? null : this.quantity.read(text, this.mark)));

  constructor(
    private readonly quantity: Quantity,
    rules: ReadingRules,
    column?: string,
  ) {
    super(rules, column);
  }

  read(written: Texts, doubts: Doubt[]): Numbers {
    const cells = this.withoutGiven(written);
    const { vector, unparsed } = parseQuantities(cells, this.quantity, this.mark, this.scale);
    this.scale = vector.scale;
    if (unparsed.length === 0) return vector;
    const { codes, values } = cells.take(unparsed).coded();
    const readings = this.memo.of(values);
    unparsed.forEach((row, i) => {
      const isLiteral = cells.typeAt(row) === CellType.Number;
      const reading = isLiteral ? this.quantity.read(values[codes[i]], 'point') : readings[codes[i]];
      if (reading === null || reading instanceof Decimal) vector.set(row, reading);
      else doubts.push({ row, fault: this.inColumn(reading) });
    });
    return vector;
  }
}
