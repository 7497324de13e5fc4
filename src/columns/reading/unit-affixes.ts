import { copyInto } from '../../base/arrays.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { splitNumber } from '../../scalars/number-parts.js';
import { Texts } from '../texts/texts.js';

/** So many cells of each batch are looked at, and so many spellings of units are kept. */
const SAMPLES = 48;
const MOST_AFFIXES = 32;

/** The ways in which a column writes its units, such as ` kg` after the digits. They are learnt as it is read. */
export class UnitAffixes {
  /** The unit of each mark, from none at 0. */
  readonly units = [''];
  private readonly affixes = new Map<string, { text: string; leads: boolean }>();

  /** The cells without the units that are known, and for each the mark of the one that it had. */
  strip(cells: Texts): { bare: Texts; marks: Uint8Array } {
    const rows = cells.length;
    for (let row = 0; row < rows; row += Math.ceil(rows / SAMPLES)) this.learn(cells.at(row));
    const marks = scratch.bytes(rows).fill(0);
    const spans = scratch.integers(2 * rows);
    copyInto(spans, cells.spans());
    [...this.affixes.values()].forEach(({ text, leads }, index) => {
      kernel.stripAffix(
        spans.byteOffset,
        rows,
        Texts.of([text]).spans().byteOffset,
        leads,
        index + 1,
        marks.byteOffset,
      );
    });
    return { bare: Texts.ofSpans(spans, cells.types), marks };
  }

  private learn(cell: string): void {
    const unit = splitNumber(cell)?.unit;
    if (!unit || this.affixes.size >= MOST_AFFIXES) return;
    const [, before, after] = /^(\D*)(?:.*\d)(\D*)$/s.exec(cell)!;
    const leads = before.trim() === unit;
    const text = leads ? before : after;
    if (text.trim() !== unit || this.affixes.has(`${leads}${text}`)) return;
    this.affixes.set(`${leads}${text}`, { text, leads });
    this.units.push(unit);
  }
}
