import { ByteSet, join } from '../../columns/spans.js';
import type { Texts } from '../../columns/texts.js';
import { visible } from '../../base/text.js';
import { glueOf, type FormatSpec, type LineFormat } from '../line-format.js';

const SUSPECTS = new ByteSet(/[^ -\xc1\xc3-\xff]|[\\|*_`[\]<>&~$\x7f\xe2]/);

/** A table in GitHub's Markdown, with numbers to the right. */
export class Markdown implements LineFormat {
  constructor(private readonly spec: FormatSpec) {}

  header(): string {
    const { headings } = this.spec;
    const names = headings.map(({ name }) => escaped(name));
    const rules = headings.map(({ role }) => (['number', 'count', 'loose'].includes(role) ? '---:' : '---'));
    return headings.length > 0 ? `| ${names.join(' | ')} |\n| ${rules.join(' | ')} |\n` : '';
  }

  lines(columns: readonly Texts[]): Int32Array {
    const spans = columns.map((column) =>
      column.patched(SUSPECTS.find(column), (row) => escaped(column.at(row))).spans(),
    );
    return join(spans, glueOf(columns.length, '| ', ' | ', ' |\n')).spans;
  }
}

/** An underscore inside a word, and a lone dollar sign, mean nothing to Markdown and are left as they are. */
function escaped(text: string): string {
  const marks = /[\\|*`[\]<>&~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
  const plain = text.replace(marks, '\\$&');
  const lines = (plain.indexOf('$') === plain.lastIndexOf('$') ? plain : plain.replaceAll('$', '\\$')).split(
    /\r\n?|\n/,
  );
  return lines.map(visible).join('<br>');
}
