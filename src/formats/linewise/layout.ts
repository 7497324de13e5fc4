import { dataError } from '../../base/errors.js';
import type { InputOptions } from '../options.js';
import { lineCountOf, type TextLayout } from '../text/layout.js';
import { commentsOf, type Opening } from '../text/opening.js';
import { ENCODING_HINT } from '../text/scan-issues.js';

export interface LinesLayout extends TextLayout {
  /** A line that starts with one of these is passed over. */
  comments: string[];
}

export interface NamedLayout extends LinesLayout {
  names: string[];
}

export function linesLayout(format: string, { name, head, start }: Opening, options: InputOptions): LinesLayout {
  const line = 1 + lineCountOf(head.subarray(0, start));
  if (head.subarray(start, start + 4).includes(0))
    throw dataError({ reason: 'this is not UTF-8 text', hint: ENCODING_HINT }, { file: name, line });
  return { format, start, line, comments: commentsOf(options) };
}
