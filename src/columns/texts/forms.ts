// Columns of text in NFC, or in one letter case. Results are in scratch memory.
import { MOST_GROWTH, TextForm } from '../../kernel/bindings.generated.js';
import { integersAt, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { TEXT_FORMS } from '../../kernel/text-forms.js';
import { delimit, totalLength } from './spans.js';
import { Texts } from './texts.js';

export { TextForm };

/** A query may test one column many times. */
const KNOWN_FORMS = new WeakMap<Texts, Partial<Record<TextForm, Texts>>>();

export function inForm(texts: Texts, form: TextForm): Texts {
  if (!KNOWN_FORMS.has(texts)) KNOWN_FORMS.set(texts, {});
  return (KNOWN_FORMS.get(texts)![form] ??= broughtTo(texts, form));
}

function broughtTo(texts: Texts, form: TextForm): Texts {
  const { length: rows } = texts;
  const spans = texts.spans();
  const list = scratch.address(rows * 4);
  if (form === TextForm.Composed) {
    const listed = kernel.listUncomposed(spans.byteOffset, rows, list);
    return listed === 0 ? texts : composed(texts, integersAt(list, listed));
  }
  const changed = scratch.integers(rows * 2);
  const text = scratch.address(totalLength(spans) * MOST_GROWTH);
  const left = integersAt(list, kernel.changeCase(form, spans.byteOffset, rows, text, changed.byteOffset, list));
  if (rows > 0) scratch.trim(text, changed[2 * rows - 2] + changed[2 * rows - 1] + 1);
  const result = Texts.ofSpans(changed);
  return left.length > 0 ? result.withRows(left, converted(texts.take(left), form)) : result;
}

function composed(texts: Texts, doubtful: Int32Array): Texts {
  const some = texts.take(doubtful);
  const normal = converted(some, TextForm.Composed);
  return normal === some ? texts : texts.withRows(doubtful, normal);
}

/** Converts all rows as one string, with a NUL between them, which no form changes or looks past. */
function converted(texts: Texts, form: TextForm): Texts {
  const whole = delimit([texts, Texts.filled(texts.length, '')], 0).bytes.toString();
  const changed = TEXT_FORMS[form](whole);
  if (changed === whole) return texts;
  const parts = changed.split('\0').slice(0, -1);
  return Texts.of(parts.length === texts.length ? parts : texts.strings().map(TEXT_FORMS[form]));
}
