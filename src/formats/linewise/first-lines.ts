// An input's first lines, which show what format it has.
import type { OpenInput } from '../../storage/sources/open.js';
import type { Context } from '../contract.js';
import type { InputOptions } from '../options.js';
import { mentionsIn } from '../tabular/mentions.js';
import { commentsOf, openingOf, type Opening } from '../text/opening.js';

export interface Line {
  text: string;
  /** The spaces that were at its end. */
  padding: string;
  /** How many blank lines stand right above it, and its own number from the opening's start. */
  blanksAbove: number;
  index: number;
  /** The offset after its line end. */
  end: number;
}

const SAMPLE_LINES = 100;

/** The first whole lines that are neither blank nor comments. */
export function firstLines({ head, start, isWhole }: Opening, options: InputOptions, count = SAMPLE_LINES): Line[] {
  const comments = commentsOf(options);
  const ending = head.includes('\n', start) ? '\n' : '\r';
  const lines: Line[] = [];
  let blanksAbove = 0;
  for (let at = start, index = 0; at < head.length && lines.length < count; index++) {
    const end = head.indexOf(ending, at) + 1 || (isWhole ? head.length : 0);
    if (end === 0) break;
    const written = head.toString('utf8', at, end);
    const text = written.trimEnd();
    if (text !== '' && !comments.some((prefix) => text.startsWith(prefix)))
      lines.push({ text, padding: written.slice(text.length).replace(/[^ ]/g, ''), blanksAbove, index, end });
    blanksAbove = text === '' ? blanksAbove + 1 : 0;
    at = end;
  }
  return lines;
}

export function isMostly(lines: readonly Line[], fits: (text: string) => boolean): boolean {
  return 2 * lines.filter(({ text }) => fits(text)).length > lines.length;
}

/**
 * Whether an input is a log of lines that fit. It may start with a banner or a cut line, but not with what could be
 * the header of a table, and no flag may speak of delimiters.
 */
export function isLogOf(input: OpenInput, { options, query }: Context, fits: (text: string) => boolean): boolean {
  if (options.delimiter !== undefined || options.columns) return false;
  const opening = openingOf(input, options);
  const first = firstLines(opening, options, 1).at(0)?.text ?? '';
  const mayBeHeader = (): boolean =>
    !/^[^\t,;|]* [^\t,;|]*$/.test(first.slice(0, 1000).replace(/"[^"]*"/g, '')) ||
    [first, ...first.split(' ')].some(mentionsIn(query));
  // The frames of a stack trace are indented.
  const lines = (): Line[] => firstLines(opening, options).filter(({ text }) => !/^\s/.test(text) || fits(text));
  return (fits(first) || !mayBeHeader()) && isMostly(lines(), fits);
}
