// Tables whose quotes are plain text: those that are drawn with bars, and those typed with ditto marks.
import { FRAMED_RULE } from '../tabular/rows.js';
import type { Dialect, Sample } from './sample.js';

/** Below a title or two. */
const RULE_LINES = 6;
const MARKDOWN_RULE = /^ *\|?(?: *:?-+:? *\|)+(?: *:?-+:?)? *$/;
const CROSSED_RULE = /^[+|]?[-=:]+(?:\+[-=:]+)*[+|][-=:]*$/;
const ESCAPE = /\\[!-/:-@[-`{-~]/g;

/** How a table of bars differs from other text that they part, if it has a rule below its header or a border. */
export function drawnDialect(sample: Sample): Partial<Dialect> | undefined {
  const lines = sample.lines.slice(1, RULE_LINES).map(({ text }) => text.trimEnd());
  // Borders are passed over as comments are.
  const rule = [...sample.comments, ...lines].find(isRule);
  if (rule === undefined) return undefined;
  const escapes = MARKDOWN_RULE.test(rule) && hasOnlyEscapes(sample) ? { escape: '\\', escapesMarks: true } : {};
  return { quote: undefined, isFramed: /^ *[+|]/.test(rule), ...escapes };
}

/** `-|-` may be a row with no values. */
function isRule(line: string): boolean {
  return line.includes('---') ? MARKDOWN_RULE.test(line) || CROSSED_RULE.test(line) : FRAMED_RULE.test(line);
}

/** Whoever types a path such as `C:\Users\_x`, or code between backticks, means its backslashes to stay. */
function hasOnlyEscapes({ opening }: Sample): boolean {
  return !/[\\`]/.test(opening.head.toString('latin1').replace(ESCAPE, ''));
}

/** Whether two lines of `width` fields have a quote alone in the same one. As CSV, they would be one row. */
export function hasDittoMarks({ lines }: Sample, { delimiter, quote }: Dialect, width: number): boolean {
  if (quote === undefined) return false;
  const columns = lines.flatMap(({ text }) => {
    const fields = text.includes(quote) ? text.split(delimiter) : [];
    return fields.length === width ? fields.flatMap((field, column) => (field.trim() === quote ? column : [])) : [];
  });
  return new Set(columns).size < columns.length;
}
