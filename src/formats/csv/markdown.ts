// A Markdown table is read as text parted by pipes. Programs that write one, as kagg does, escape its marks.
import type { Sample } from './sample.js';

export const MARKDOWN_ESCAPES = { escape: '\\', escapesMarks: true };

/** Below a title or two. */
const RULE_LINES = 6;
const RULE = /^\|?(?: *:?-{3,}:? *\|)+(?: *:?-{3,}:?)? *$/;
const ESCAPE = /\\[!-/:-@[-`{-~]/g;

/** Whoever types a path such as `C:\Users\_x`, or code between backticks, means its backslashes to stay. */
export function isEscapedMarkdown({ opening, lines }: Sample): boolean {
  if (!lines.slice(1, RULE_LINES).some(({ text }) => RULE.test(text))) return false;
  return !/[\\`]/.test(opening.head.toString('latin1').replace(ESCAPE, ''));
}
