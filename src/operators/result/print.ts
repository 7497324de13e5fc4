// The last step: values become text, and text becomes the lines of a format.
import { TOTAL_NAME, type Role } from '../../columns/grid.js';
import { compactJson } from '../../columns/json/writing.js';
import { printNumbers } from '../../columns/numbers/print.js';
import { gatherSpans } from '../../columns/rows/selection.js';
import { testTexts, TextTest } from '../../columns/texts/operations.js';
import { CellType, Texts } from '../../columns/texts/texts.js';
import { asTexts, nullWhereEmpty, trueRows, type Vector } from '../../columns/vector.js';
import { printerOf, writerNamed } from '../../formats/writers.js';
import type { LineSpec, PrintedCells } from '../../formats/writing.js';
import { range } from '../../kernel/ranges.js';
import { Decimal } from '../../scalars/decimal.js';
import type { Operator, Survey } from './contract.js';
import { TOTAL_POSITION, type Rows } from './rows.js';
import { labelRows } from './totals.js';

export interface Printing {
  spec: LineSpec;
  decimals?: number;
}

/** Gives each row one column: its line. */
export const print: Operator<Printing> = {
  need: () => 'any batch',
  start(printing, { notify }) {
    const linesOf = printerOf(printing.spec, notify);
    return {
      apply(rows, emit) {
        if (rows.columns.length > 0) emit({ ...rows, columns: [Texts.ofSpans(linesOf(cellsOf(rows, printing)))] });
      },
    };
  },
};

/** What a writer must know of all rows before it can print one. */
export const measures: Survey<Printing, unknown> = {
  of: (rows, printing) => writerNamed(printing.spec.writer).measure!(cellsOf(rows, printing), printing.spec),
  merge: (a, b, { spec }) => writerNamed(spec.writer).merge!(a, b),
};

function cellsOf({ columns, positions }: Rows, { spec, decimals }: Printing): PrintedCells {
  const all = range(0, positions.length);
  return {
    columns: columns.map((vector, index) => printed(vector, spec.headings[index].role, decimals)),
    get totals() {
      return positions.includes(TOTAL_POSITION) ? all.filter((row) => positions[row] === TOTAL_POSITION) : range(0, 0);
    },
  };
}

function printed(vector: Vector, role: Role, decimals?: number): Texts {
  const places = role === 'number' ? decimals : undefined;
  if (vector.type === 'number') return printNumbers(vector, places);

  const texts = asTexts(vector);
  if (role === 'key') return withLabels(texts);
  if (role === 'written') return texts;
  if (role === 'loose' || role === 'loose key') return texts.typed(CellType.Loose);
  if (role === 'truth') return withBooleans(texts);
  if (role === 'record') return compactJson(texts).typed(CellType.Json);
  if (places === undefined) return nullWhereEmpty(texts);
  const numbers = range(0, texts.length).filter(
    (row) => texts.typeAt(row) === CellType.Number && !texts.isMissing(row),
  );
  return nullWhereEmpty(texts.patched(numbers, (row) => Decimal.parse(texts.at(row)).toFixed(places)));
}

/** Another input's cells may be in the column too, and stay text. */
function withBooleans(texts: Texts): Texts {
  const types = new Uint8Array(texts.length);
  for (const word of ['true', 'false']) {
    const isWord = testTexts(TextTest.Equals, texts, Texts.filled(texts.length, word));
    for (const row of trueRows(isWord, range(0, texts.length))) types[row] = CellType.Json;
  }
  return nullWhereEmpty(texts.typed(types));
}

function withLabels(keys: Texts): Texts {
  const rows = labelRows(keys);
  if (rows.length === 0) return keys;
  const spans = gatherSpans(keys.spans(), range(0, keys.length));
  const types = keys.types!.slice();
  const [address, length] = Texts.of([TOTAL_NAME]).spans();
  for (const row of rows) {
    spans[2 * row] = address;
    spans[2 * row + 1] = length;
    types[row] = CellType.Text;
  }
  return Texts.ofSpans(spans, types);
}
