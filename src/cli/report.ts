import { reasonOf, type Problem } from '../values/errors.js';
import { visible } from '../values/text.js';
import { shortened } from '../values/wording.js';
import { styleFor, writeError } from './terminal.js';

const EXCERPT_LENGTH = 160;

/** Prints a refusal: its place and cause, the row or the piece of the query, and what would help. */
export async function report(problem: Problem): Promise<void> {
  const { place, caret, hint } = problem;
  const { negative, strong, faint } = await styleFor(2);
  const where = place ? `${place.file}:${place.line}: ` : '';
  const lines = [`${negative('kagg:')} ${strong(visible(where))}${visible(reasonOf(problem))}`];
  if (place?.row) lines.push(`  ${faint(`${place.line} |`)} ${visible(shortened(place.row, EXCERPT_LENGTH))}`);
  if (caret) {
    const { widthOf } = await import('../output/table-column.js');
    const start = Math.max(caret.offset - EXCERPT_LENGTH / 2, 0);
    const [before, after] = [caret.text.slice(start, caret.offset), caret.text.slice(caret.offset)].map(visible);
    lines.push(
      `  ${before}${shortened(after, EXCERPT_LENGTH / 2)}`,
      `  ${' '.repeat(widthOf(before))}${negative('^')}`,
    );
  }
  if (hint) lines.push(`  ${faint('hint:')} ${visible(hint)}`);
  writeError(`${lines.join('\n')}\n`);
}
