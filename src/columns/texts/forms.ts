// Columns of text in NFC, or in one letter case. Results are in scratch memory.
import { copyInto } from '../../base/arrays.js';
import { MOST_GROWTH, TextForm } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch, whenScratchEnds } from '../../kernel/scratch.js';
import { TEXT_FORMS } from '../../kernel/text-forms.js';
import { gatherIntegers } from '../rows/selection.js';
import { delimit, totalLength } from './spans.js';
import { Texts } from './texts.js';

export { TextForm };

/** A query may test one column many times. */
const KNOWN_FORMS = new WeakMap<Texts, Partial<Record<TextForm, Texts>>>();

export function inForm(texts: Texts, form: TextForm): Texts {
  if (!KNOWN_FORMS.has(texts)) KNOWN_FORMS.set(texts, {});
  const known = KNOWN_FORMS.get(texts)!;
  if (!known[form]) whenScratchEnds(() => (known[form] = undefined));
  return (known[form] ??= broughtTo(texts, form));
}

function broughtTo(texts: Texts, form: TextForm): Texts {
  if (form === TextForm.Composed) return composed(texts);
  const { result, left } = inCase(texts, form);
  if (left.length === 0) return result;
  const again = inCase(composed(texts.take(left)), form);
  const last = converted(texts.take(gatherIntegers(left, again.left)), form);
  return result.withRows(left, again.result.withRows(again.left, last));
}

function composed(texts: Texts): Texts {
  const list = scratch.address(texts.length * 4);
  const count = kernel.listUncomposed(texts.spans().byteOffset, texts.length, list);
  if (count === 0) return texts;
  const spans = scratch.integers(texts.length * 2);
  copyInto(spans, texts.spans());
  const text = scratch.address(totalLength(spans) * MOST_GROWTH);
  scratch.trim(text, kernel.composeRows(spans.byteOffset, list, count, text));
  return Texts.ofSpans(spans, texts.types);
}

/** It leaves the rows that have a character whose form depends on its neighbours. */
function inCase(texts: Texts, form: TextForm): { result: Texts; left: Int32Array } {
  const { length: rows } = texts;
  const spans = texts.spans();
  const list = scratch.address(rows * 4);
  const changed = scratch.integers(rows * 2);
  const text = scratch.address(totalLength(spans) * MOST_GROWTH);
  const left = integersAt(list, kernel.changeCase(form, spans.byteOffset, rows, text, changed.byteOffset, list));
  if (rows > 0) scratch.trim(text, changed[2 * rows - 2] + changed[2 * rows - 1] + 1);
  return { result: Texts.ofSpans(changed), left };
}

/** Converts all rows as one string, with a NUL between them, which no form changes or looks past. */
function converted(texts: Texts, form: TextForm): Texts {
  if (texts.length === 0) return texts;
  const whole = delimit([texts, Texts.filled(texts.length, '')], 0).bytes.toString();
  const changed = TEXT_FORMS[form](whole);
  if (changed === whole) return texts;
  const parts = changed.split('\0').slice(0, -1);
  return Texts.of(parts.length === texts.length ? parts : texts.strings().map(TEXT_FORMS[form]));
}
