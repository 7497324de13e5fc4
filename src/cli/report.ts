import { reasonOf, type Problem } from '../base/errors.js';
import { visible } from '../base/text.js';
import { shortened } from '../base/wording.js';
import { painted } from '../formats/writing.js';
import { isTerminal } from '../storage/descriptors.js';
import { styleFor, writeError } from './terminal.js';

const EXCERPT_LENGTH = 160;
const HINT_INDENT = '  hint: '.length;

/** Prints a refusal: its place and cause, the row or the piece of the query, and what would help. */
export async function report(problem: Problem): Promise<void> {
  const { place, caret, hint } = problem;
  const { negative, strong, faint } = await styleFor(2);
  const where = place ? `${place.file}:${place.line}: ` : '';
  const lines = [`${painted('kagg:', negative)} ${painted(visible(where), strong)}${visible(reasonOf(problem))}`];
  if (place?.row) lines.push(`  ${painted(`${place.line} |`, faint)} ${visible(shortened(place.row, EXCERPT_LENGTH))}`);
  // A caret under the only word would say nothing.
  if (caret && (caret.offset > 0 || /[^\w-]/.test(caret.text))) {
    const { widthOf } = await import('../formats/table/width.js');
    const start = Math.max(caret.offset - EXCERPT_LENGTH / 2, 0);
    const [before, after] = [caret.text.slice(start, caret.offset), caret.text.slice(caret.offset)].map(visible);
    lines.push(
      `  ${before}${shortened(after, EXCERPT_LENGTH / 2)}`,
      `  ${' '.repeat(widthOf(before))}${painted('^', negative)}`,
    );
  }
  if (hint) lines.push(`  ${painted('hint:', faint)} ${wrapped(visible(hint))}`);
  writeError(`${lines.join('\n')}\n`);
}

/** A terminal would break a long hint in the middle of a word. */
function wrapped(hint: string): string {
  const width = isTerminal(2) ? process.stderr.columns - HINT_INDENT : 0;
  if (width < 30) return hint;
  return hint.match(new RegExp(`\\S.{0,${width - 2}}(?= |$)|\\S+`, 'g'))!.join(`\n${' '.repeat(HINT_INDENT)}`);
}
