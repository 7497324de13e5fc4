import { dataError } from '../../base/errors.js';
import type { OpenInput } from '../../storage/sources/open.js';
import { ALIGNED_HINT } from '../aligned/detect.js';
import type { Context } from '../contract.js';
import { mentionsIn } from '../tabular/mentions.js';
import { firstLineOf, type Opening } from '../text/opening.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import { TableHead } from '../text/tables/head.js';
import { settleCsv, type CsvLayout, type Trial } from './layout.js';
import { looksAligned } from './padding.js';
import { CsvScanner } from './scanner.js';

const DELIMITER_NAMES: Partial<Record<string, string>> = { ',': 'comma', ';': 'semicolon', '\t': 'tab', '|': 'pipe' };

export class CsvHead extends TableHead<CsvLayout, Trial & { layout: CsvLayout }> {
  protected override readonly delimiter = this.layout.delimiter;

  static open(input: OpenInput, context: Context, opening: Opening): CsvHead {
    const { options, query, first, usedWidth } = context;
    const mentions = mentionsIn(query, options.columns);
    const settle = (isFamiliar: boolean): CsvHead['found'] =>
      settleCsv({ ...opening, isFamiliar }, options, mentions, usedWidth);
    const brief = first && first.name !== input.name && first.line === firstLineOf(input) ? settle(true) : undefined;
    // A line that the inputs share says little unless it is the header.
    const isEnough = brief?.table.header?.line === 1 && brief.choice.rival === undefined;
    return new CsvHead(input, context, isEnough ? brief : settle(false), mentions);
  }

  get otherReading(): string | undefined {
    const { from, delimiter } = this.context.options;
    if (from !== undefined || delimiter !== undefined || this.layout.names.length !== 1) return undefined;
    const { header, body } = this.found.table;
    const lines = [header ?? [], body].flat().map(({ text }) => text);
    return looksAligned(lines) ? ALIGNED_HINT : undefined;
  }

  protected scannerOf(): Scanner {
    // The head's own scan keeps its totals.
    return new CsvScanner({ ...this.layout, totals: undefined }, HEAD_ROOM);
  }

  protected vouchForFields(matters: boolean): string {
    const { choice, table } = this.found;
    const [own, rival] = [choice.verdict, choice.rival].map((mark) => mark && (DELIMITER_NAMES[mark] ?? `"${mark}"`));
    const because = [choice.because, this.otherReading ?? []].flat().join('; ');
    if (rival === undefined || !matters) return `CSV, ${own}-separated (${because})`;
    const { line, text } = table.header ?? table.body[0];
    const hint = `--delimiter ${own} or --delimiter ${rival} says which`;
    throw dataError(
      { reason: `a ${own} and a ${rival} fit equally well as the delimiter`, hint },
      { file: this.input.name, line, row: text },
    );
  }
}
