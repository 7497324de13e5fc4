import { dataError } from '../../base/errors.js';
import type { Context } from '../contract.js';
import { lineCountOf, type TextLayout } from '../text/layout.js';
import { ENCODING_HINT } from '../text/scan-issues.js';
import { firstLines, isMostly } from '../linewise/first-lines.js';
import type { InputOptions } from '../options.js';
import type { Opening } from '../text/opening.js';
import { refuseWrapper } from './wrappers.js';

export interface JsonLayout extends TextLayout {
  format: 'json';
  shape: 'lines' | 'sequence' | 'array';
  /** Its first object runs past the head, and may turn out to be a wrapper. */
  mayWrap?: boolean;
  /** If its last record is still to be looked at for a total: the members that the query groups by or tests. */
  selecting?: string[];
  /** Whether a record is refused if a path would have had values through an array. */
  refusesArrays?: boolean;
  /** The members that lead to the array of records. */
  path: string[];
  /** Latin-1 text that is likely to stand around the start of a record, and where in it that start is. */
  leadIn: { text: string; offset: number };
}

export const JSON_LINES: JsonLayout = {
  format: 'json',
  shape: 'lines',
  start: 0,
  line: 1,
  path: [],
  leadIn: { text: '\n{', offset: 1 },
};

export function settleJson(opening: Opening, { options, query }: Context): JsonLayout {
  const { records } = options;
  const { name, head, start } = opening;
  const line = 1 + lineCountOf(head.subarray(0, start));
  const text = head.toString('utf8', start, start + 65_536);
  if (text.slice(0, 4).includes('\0'))
    throw dataError({ reason: 'this is not UTF-8 text', hint: ENCODING_HINT }, { file: name, line });

  const [first, second = ''] = text.trimStart().split(/[\r\n]+/, 2);
  const body = { ...JSON_LINES, start, line };
  const isFirstWhole = /\}\s*$/.test(first);
  const startsWithTwo = first.startsWith('{') && isFirstWhole && second.startsWith('{');
  const mayBeLog = /\{ *"/.test(text) && (second !== '' || head.length - start > text.length);
  if (records === undefined && (startsWithTwo || (mayBeLog && isJsonLog(opening, options)))) return body;
  if (records !== undefined || /^\s*\[/.test(text)) {
    const isLiteral = records !== undefined && text.includes(JSON.stringify(records));
    const path = isLiteral ? [records] : (records ?? '').split('.').filter((member) => member !== '');
    return { ...body, shape: 'array', path };
  }

  const isPretty = !isFirstWhole && /^[\s"]/.test(second);
  // A query that goes into a list takes the object for a record.
  const readsList = Object.values(query ?? {})
    .flat()
    .some((text) => String(text).includes('[]'));
  const isSaidToBeRow = options.from === 'jsonl' || (opening.format === 'jsonl' && !isPretty);
  const mayWrap = !readsList && !isSaidToBeRow && !(isFirstWhole && second.startsWith('{'));
  if (mayWrap) refuseWrapper(head.toString('utf8', start), { file: name, line });
  return { ...body, shape: isPretty ? 'sequence' : 'lines', mayWrap: mayWrap && !opening.isWhole };
}

/** Whether most lines are an object each, whatever a program has printed between them. */
export function isJsonLog(opening: Opening, options: InputOptions): boolean {
  const lines = firstLines(opening, options);
  return lines.length > 1 && isMostly(lines, (line) => /^\s*\{\s*"/.test(line) && line.endsWith('}'));
}
