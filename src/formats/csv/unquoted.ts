// Tables whose quotes are plain text: those that are drawn with bars, and those typed with ditto marks.
import { FRAMED_RULE } from '../tabular/rows.js';
import type { Dialect, Sample, SampleRow } from './sample.js';

/** Below a title or two. */
const RULE_LINES = 6;
const MARKDOWN_RULE = /^ *\|?(?: *:?-+:? *\|)+(?: *:?-+:?)? *$/;
const CROSSED_RULE = /^ *[+|]?[-=:]+(?:\+[-=:]+)*[+|][-=:]*$/;
const ESCAPE = /\\[!-/:-@[-`{-~]/g;

/** How a table of bars differs from other text that they part, if it has a rule below its header or a border. */
export function drawnDialect(sample: Sample): Partial<Dialect> | undefined {
  const lines = sample.lines.slice(0, RULE_LINES).map(({ text }) => text.trimEnd());
  const header = lines.findIndex((line) => line.includes('|'));
  if (header < 0) return undefined;
  // Borders are passed over as comments are.
  const rule = [...sample.comments, ...lines.slice(header + 1, header + 2)].find(isRule);
  const hasEdge = /^ *\|/.test(lines[header]);
  if (rule === undefined || !(hasEdge || rule.includes('---'))) return undefined;
  const escapes = MARKDOWN_RULE.test(rule) && escapesIn(sample.opening.head.toString('latin1'));
  return { quote: undefined, isFramed: hasEdge && /^ *[+|]/.test(rule), ...escapes };
}

/** `-|-` may be a row with no values. */
function isRule(line: string): boolean {
  return line.includes('---') ? MARKDOWN_RULE.test(line) || CROSSED_RULE.test(line) : FRAMED_RULE.test(line);
}

/** Whoever types `C:\Users\_x`, or code between backticks, means its backslashes to stay, unless a bar follows. */
function escapesIn(text: string): Partial<Dialect> | undefined {
  if (!/[\\`]/.test(text.replace(ESCAPE, ''))) return { escape: '\\', escapesMarks: true };
  return text.includes('\\|') && !/\\[\\\r\n]/.test(text) ? { escape: '\\' } : undefined;
}

/** Whether a row is lines of `width` fields, of which the first and the last have a quote alone in the same one. */
export function hasDittoMarks({ text }: SampleRow, { delimiter, quote }: Dialect, width: number): boolean {
  if (!text.includes('\n')) return false;
  const lines = text.split('\n').map((line) => line.split(delimiter).map((field) => field.trim()));
  const isDitto = (field: string, column: number): boolean => field === quote && lines.at(-1)![column] === quote;
  return lines.every(({ length }) => length === width) && lines[0].some(isDitto);
}
