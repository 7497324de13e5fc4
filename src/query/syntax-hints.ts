// What was likely meant where an expression stops making sense.
import { spelled } from '../columns/schema.js';
import { comparisonHint, readersOf } from '../scalars/quantities.js';
import type { AstOf } from './syntax.js';

/** `before` leads up to the fault, and `rest` starts with it. */
export function syntaxHint(before: string, rest: string): string | undefined {
  if (/\bextract\s*\(\s*\w+\s+$/i.test(before))
    return 'a part of a date is written year(x), month_of_year(x) or hour_of_day(x)';
  if (/\bcase\s+$/i.test(before)) return CHOICE;
  if (/\b(date|timestamp)\s+$/i.test(before) && /^['"]\d/.test(rest)) return 'a date is written in quotes alone';
  if (before.endsWith('/') && rest.startsWith('/'))
    return 'a whole quotient is written floor(a / b), and a default coalesce(a, b)';
  if (before.endsWith('=') && /^[<>]/.test(rest)) return `it is written ${rest[0]}=`;
  if (/^(as\b|::)/i.test(rest) && (/\bcast\s*\(/i.test(before) || rest[0] === ':'))
    return 'a cell is read as what its use needs; number(x), date(x) and text(x) say which';
  if (/~\s*$/.test(before) && rest.startsWith('/')) return "a regex goes in quotes, as in x ~ '^a'";
  if (/\bin\s+$/i.test(before))
    return "a list of values is written x in ('a', 'b'), contains(list, x) searches a JSON array, and split(t, ';') = x the parts of a text";
  if (/\b\d+$/.test(before) && /^:\d/.test(rest))
    return 'a range of columns goes in --value, as in kagg sum -v 2019:2021';
  const rangeStart = /\(\s*(\p{L}\w*)$/u.exec(before)?.[1];
  const rangeEnd = /^:(\p{L}\w*)\s*\)/u.exec(rest)?.[1];
  if (rangeStart && rangeEnd)
    return `a range of columns goes in --value, as in kagg sum -v ${rangeStart}:${rangeEnd}, and one name in backticks`;
  const dotted = /^\.\d[\d.]*/.exec(rest)?.[0];
  const opening = dotted && /\d+\.\d+$/.exec(before.slice(-200))?.[0];
  if (opening) return `a version, an address or a date goes in quotes: '${opening}${dotted}'`;
  const quantity = bareUnitHint(before, rest);
  if (quantity) return quantity;
  const member = /^\[\s*(["'])(.+?)\1\s*\]/.exec(rest)?.[2];
  const holder = /[\p{L}_][\p{L}\p{N}_.]*$/u.exec(before)?.[0];
  if (member && holder) return `a member follows a point: ${spelled(`${holder}.${member}`)}`;
  const withPercent = /[\p{L}\p{N}_]+%(?=\s*$)/u.exec(before)?.[0];
  if (withPercent && /^\d+%$/.test(withPercent))
    return 'beside cells such as 7%, write number(x) > 5; beside fractions, 5% is written 0.05';
  if (withPercent) return `a column name with odd characters goes in backticks: \`${withPercent}\``;
  const habit = HABITS.find(([pattern]) => pattern.test(rest))?.[1];
  return habit ?? (/^[\p{L}\p{N}_[#?:$]/u.test(rest) ? backticksHint(before, rest) : undefined);
}

/** For `5m` or `10MB` where a value belongs. */
function bareUnitHint(before: string, rest: string): string | undefined {
  const lead = /(\bbin\(.*,|[<>=]|\b(?:between|and))\s*$/i.exec(before.slice(-200))?.[1];
  const text = /^\d[\w.]*/.exec(rest)?.[0];
  if (lead === undefined || text === undefined) return undefined;
  const readers = readersOf(text);
  if (readers.length === 0) return undefined;
  if (lead.endsWith(','))
    return readers.includes('duration') ? `the width of a bin goes in quotes: '${text}'` : undefined;
  return `a plain number is written in full; else ${comparisonHint(readers, 'x', `'${text}'`)}`;
}

/** Words side by side are likely one name, which may end in a unit as `Mass (g)` does. */
function backticksHint(before: string, rest: string): string {
  const letter = String.raw`[\p{L}\p{N}_$#?:.]`;
  const word = String.raw`(?!(?:and|or|not|in|is|between|where|as)\b)${letter}+`;
  const start = new RegExp(`(?<!${letter})(?:${word} +)*(?:${word})?$`, 'iu').exec(before.slice(-200))?.[0] ?? '';
  const end = new RegExp(String.raw`^${word}(?: +${word})*(?: \([^()]*\))?`, 'iu').exec(rest)?.[0] ?? '';
  if (/(^|[)\d])\s+$/.test(before) && !/\p{L}/u.test(start) && /^\w+\s*(,|$)/.test(rest))
    return `an output is named with as: as ${end}`;
  const rule = 'a column name with spaces or odd characters goes in `backticks`';
  if (start === '' || end === '') return rule;
  return `${rule}: ${before.slice(0, -start.length)}\`${start}${end}\`${rest.slice(end.length)}`;
}

const CHOICE = 'a choice is written if(condition, a, b)';

const HABITS: [RegExp, string][] = [
  [/^(not\s+)?i?like\b/i, "match text with x ~ 'regex', contains(x, 'text') or starts_with(x, 'text')"],
  [
    /^(contains|starts_?with|ends_?with)\b/i,
    "these are functions: contains(x, 'text'), starts_with(x, 'text') and ends_with(x, 'text')",
  ],
  [/^(when\b|\?\s)/i, CHOICE],
  [/^filter\b/i, 'a condition goes inside the call, as in sum(x where x > 0)'],
  [/^where\b/i, 'a condition goes inside each call, as in sum(x where x > 0), or for all of them in --where'],
  [/^over\b/i, 'a window is written lag(sum(x)), cumsum(sum(x)) or rank(sum(x)), and runs along the last key'],
  [/^within\b/i, 'a percentile is written p95(x) or quantile(x, 0.95)'],
  [/^(from|group|order|having|limit)\b/i, 'clauses are options: --key, --where, --having, --sort, --limit'],
  [/^(true|false)\b/i, 'a truth value is tested as x, or as not x; neither holds where x is missing'],
  [/^&(?!&)|^\|(?!\|)/, 'conditions are joined by and, and by or'],
  [/^\[\s*(["'\d]|\*)/, "a list of values is written x in ('a', 'b'), and each element of an array x[]"],
  [/^[<>]/, 'a range is written a < x and x < b, or with both ends in it x between a and b'],
];

/** For a name that is only a part of one that the query spells out, as in `sum(lineItem/Cost)`. */
export function wholeNameHint({ source, start, end }: AstOf<'name'>, known: readonly string[]): string | undefined {
  const whole = known.find((other) => {
    const at = source.lastIndexOf(other, start);
    return at >= 0 && at + other.length >= end;
  });
  return whole && `this name goes in backticks: ${spelled(whole)}`;
}
