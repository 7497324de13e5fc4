import { MOST_ITEM_EXTRA } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { isJsonString } from './cells.js';
import { totalLength } from '../texts/spans.js';
import { CellType, Texts } from '../texts/texts.js';

/** Each stretch of `items` as a JSON array. */
export function jsonArrays(items: Texts, counts: Int32Array): Texts {
  const spans = escaped(items).spans();
  const text = scratch.address(totalLength(spans) + items.length * MOST_ITEM_EXTRA + counts.length * 2);
  const types = items.types ? scratch.place(items.types) : 0;
  const out = scratch.integers(counts.length * 2);
  kernel.writeArrays(spans.byteOffset, types, scratch.place(counts), counts.length, text, out.byteOffset);
  return Texts.ofSpans(out).typed(CellType.Json);
}

function escaped(items: Texts): Texts {
  const list = scratch.address(items.length * 4);
  const odd = integersAt(list, kernel.listEscaped(items.spans().byteOffset, items.length, list));
  const strings = odd.filter(
    (row) => items.typeAt(row) !== CellType.Json && isJsonString(items.at(row), items.typeAt(row)),
  );
  return items.patched(strings, (row) => JSON.stringify(items.at(row)).slice(1, -1));
}
