import { dataError } from '../../../base/errors.js';
import { quoted } from '../../../base/wording.js';
import { orderOfCounts } from '../../../formats/date-order.js';
import { call, constant } from '../../../query/expr.js';
import type { SortKey } from '../../../query/result/plan.js';
import { isSure } from '../../../scalars/natural-order.js';
import { areOfOneClock } from '../clock-labels.js';
import { likelierReading } from '../short-months.js';
import { rulesOf, type Forms } from '../sort-keys.js';
import type { Pipeline } from './pipeline.js';

/** Settles what only all the rows can show about their order. A few rows show most keys to need no more. */
export async function settledKeys(rows: Pipeline, keys: SortKey[]): Promise<SortKey[]> {
  const settled: SortKey[] = [];
  const dated: SortKey[] = [];
  for (const key of keys) dated.push(await withLateDates(rows, key));
  for (const key of await withSettledForms(rows, dated))
    settled.push(await (key.expr.type === 'date' ? withSettledClock : withSettledDots)(rows, key));
  return settled;
}

async function withLateDates(rows: Pipeline, key: SortKey): Promise<SortKey> {
  const { written, isDescending } = key;
  const rules = key.isLenient || key.isText ? undefined : key.lateDates?.rules;
  const dates = rules && rows.glance('lateDates', key) !== false && (await rows.survey('lateDates', key));
  if (!dates || dates.count === 0) return key;
  const order = rules.order ?? orderOfCounts(dates.fitting);
  return { expr: { ...call('to date', 'date', written!), rules: { ...rules, order } }, written, isDescending };
}

/** Finds out which tentative keys go as numbers, in a natural order, or as text. */
async function withSettledForms(rows: Pipeline, keys: SortKey[]): Promise<SortKey[]> {
  const hasTentative = (some: SortKey[]): boolean => some.some(({ isTentative }) => isTentative);
  const glanced = hasTentative(keys) ? rows.glance('sharedForms', keys) : undefined;
  const left: SortKey[] = [];
  for (const [index, key] of keys.entries())
    left.push(glanced?.[index]?.length === 0 ? await inForm(rows, key, []) : key);
  const forms = hasTentative(left) ? await rows.survey('sharedForms', left) : undefined;
  const settled: SortKey[] = [];
  for (const [index, key] of left.entries()) settled.push(await inForm(rows, key, forms?.[index] ?? null));
  return settled;
}

async function inForm(rows: Pipeline, key: SortKey, forms: Forms): Promise<SortKey> {
  const { written, isDescending } = key;
  if (!key.isTentative || forms === null) return key;
  if (forms.length === 0) {
    const expr = key.isCaseless ? call('lower', 'text', written!) : written!;
    return { expr, isDescending, hasVersions: (await countVersions(rows, key)) > 0 };
  }
  const form = forms.length > 1 && !isSure(forms[0]) ? await shortMonthForm(rows, key) : forms[0];
  const place = call('natural place', 'number', written!, constant('text', form));
  return { expr: { ...place, rules: rulesOf(key) }, written, isDescending };
}

async function countVersions(rows: Pipeline, key: SortKey): Promise<number> {
  if (key.isLenient || key.isText || rows.glance('versions', key) === false) return 0;
  return (await rows.survey('versions', key)) || 0;
}

async function shortMonthForm(rows: Pipeline, key: SortKey): Promise<string> {
  const texts = (await rows.survey('shortMonths', key))!;
  const form = likelierReading(texts);
  if (form) return form;
  throw dataError({
    reason: `keys such as ${quoted(texts.sort()[0])} have two orders: the number may be a year or a day`,
    hint: "as the key, month(date(x, '%b-%y')) reads a year and date(concat(x, ' 2024'), '%b-%d %Y') a day; text(x) goes as text",
  });
}

/** Labels of which only some have an offset go by their clock. */
async function withSettledClock(rows: Pipeline, key: SortKey): Promise<SortKey> {
  if (!key.written || rows.glance('clockLabels', key) === false) return key;
  const labels = await rows.survey('clockLabels', key);
  return areOfOneClock(labels) ? { ...key, expr: call('clock rank', 'date', key.expr) } : key;
}

/** What passes for numbers may be months, or versions such as `17.10` beside `17.1.2`. One like that may be a slip. */
async function withSettledDots(rows: Pipeline, key: SortKey): Promise<SortKey> {
  const { written, isText, isDescending } = key;
  if (!written || isText) return key;
  if (rows.glance('dottedMonths', key) !== false && (await rows.survey('dottedMonths', key)))
    return { ...key, expr: call('date', 'date', written, constant('text', '%m.%Y')) };
  const isAmongNumbers = key.mayBeVersions && (await countVersions(rows, key)) > 1;
  return isAmongNumbers ? { expr: written, isDescending, hasVersions: true } : key;
}
