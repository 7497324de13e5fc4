import type { ColumnExpr } from '../../columns/input-expr.js';
import type { Column } from '../../columns/schema.js';
import { Texts } from '../../columns/texts.js';
import type { MarkRule } from '../../scalars/number-text.js';
import type { Input } from '../contract.js';
import { cellsAt, TextHead } from '../text/head.js';
import { HEAD_ROOM, type Scanner } from '../text/scanner.js';
import type { CsvLayout } from './layout.js';
import { refuseDataAsHeader } from './missing-header.js';
import { CsvScanner } from './scanner.js';

export class CsvHead extends TextHead<CsvLayout> {
  readonly isEmpty = this.layout.names.length === 0;
  readonly isOpen = this.isEmpty;

  names(): readonly string[] {
    return this.layout.names;
  }

  has(): boolean {
    return false;
  }

  override bind(readings: readonly ColumnExpr[]): Input<CsvLayout> {
    const input = super.bind(readings);
    const { options, query } = this.context;
    if (options.skip === undefined && query !== undefined) refuseDataAsHeader(this, query);
    return input;
  }

  protected override unshownMark(): MarkRule {
    return this.layout.delimiter === ';' ? 'doubtful' : 'unsettled';
  }

  sample<T>(column: Column, answer: (cells: Texts) => T): T {
    return answer(this.isEmpty ? Texts.of([], new Uint8Array(0)) : cellsAt(this.scanAll(), this.indexOf(column)));
  }

  protected scannerOf(): Scanner {
    return new CsvScanner(this.layout, HEAD_ROOM);
  }
}
