import type { Heading, Role } from '../../columns/grid.js';
import { suspectsIn, withRewritten } from '../../columns/texts/lines.js';
import { ByteSet, join } from '../../columns/texts/spans.js';
import { HIDDEN, visible } from '../../base/text.js';
import { glueOf, headed, type PrintedCells, type Writer } from '../writing.js';

const SUSPECTS = new ByteSet(/[^ -\xc1\xc3-\xff]|[\\|*_`[\]<>&~$\x7f\xe2]/);
/** An underscore inside a word, an ampersand that starts no entity and a lone dollar sign mean nothing to Markdown. */
const MARKS = /[\\|*`[\]<>~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
const CHANGED = new RegExp(`\\$|${MARKS.source}|${HIDDEN.source}`, 'u');
const ADDRESS = /(https?:\/\/(?:(?!&#?\w+;)[^\s\\|`<>])+)/;
const TO_THE_RIGHT: Role[] = ['number', 'count', 'loose', 'loose key'];

/** A table in GitHub's Markdown, with numbers to the right. */
export const markdownWriter: Writer<undefined> = {
  extensions: ['md', 'markdown'],
  write(rows, { hasHeader }) {
    const { headings } = rows;
    return headed(
      hasHeader ? headerOf(headings) : '',
      rows.lines({ writer: 'markdown', headings, settings: undefined }),
    );
  },
  printer: () => linesOf,
};

function headerOf(headings: readonly Heading[]): string {
  const names = headings.map(({ name }) => escaped(name));
  const rules = headings.map(({ role }) => (TO_THE_RIGHT.includes(role) ? '---:' : '---'));
  return headings.length > 0 ? `| ${names.join(' | ')} |\n| ${rules.join(' | ')} |\n` : '';
}

function linesOf({ columns }: PrintedCells): Int32Array {
  const spans = columns.map((column) => withRewritten(column, suspectsIn(column, SUSPECTS, CHANGED), escaped).spans());
  return join(spans, glueOf(columns.length, '| ', ' | ', ' |\n')).spans;
}

function escaped(text: string): string {
  const hasMath = text.indexOf('$') !== text.lastIndexOf('$');
  const lines = text.split(/\r\n?|\n/).map(visible);
  return lines.map((line) => (line.includes('://') ? aroundAddresses : withBackslashes)(line, hasMath)).join('<br>');
}

function withBackslashes(text: string, hasMath: boolean): string {
  const plain = text.replace(MARKS, '\\$&');
  return hasMath ? plain.replaceAll('$', '\\$') : plain;
}

/** A backslash would become part of a link, and between angle brackets none is needed. */
function aroundAddresses(text: string, hasMath: boolean): string {
  const pieces = text.split(ADDRESS).map((piece, index) => {
    const safe = withBackslashes(piece, hasMath);
    return index % 2 === 1 && safe !== piece ? `<${piece}>` : safe;
  });
  return pieces.join('');
}
