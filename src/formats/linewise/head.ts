import type { Column } from '../../columns/schema.js';
import type { Texts } from '../../columns/texts/texts.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Context, Format } from '../contract.js';
import { readAsText } from '../text/format.js';
import { cellsAt, TextHead } from '../text/head.js';
import { openingOf, type Opening } from '../text/opening.js';
import { HEAD_ROOM, type Room, type Scanner } from '../text/scanner.js';
import type { NamedLayout } from './layout.js';

type ScannerOf<Own> = (layout: Own, room: Room) => Scanner;

/** How a line format with a fixed list of columns is opened and read. */
export function readAsLines<Own extends NamedLayout>(
  settle: (opening: Opening, context: Context) => Own,
  scannerOf: ScannerOf<Own>,
): Pick<Format<Own>, 'open' | 'split' | 'chain' | 'reader'> {
  return {
    ...readAsText((layout: Own, _, room) => scannerOf(layout, room)),
    open: (input, context) =>
      new LinesHead(input, context, settle(openingOf(input, context.options), context), scannerOf),
  };
}

class LinesHead<Own extends NamedLayout> extends TextHead<Own> {
  readonly isEmpty = this.layout.names.length === 0;
  readonly isOpen = this.isEmpty;

  constructor(
    input: OpenInput,
    context: Context,
    layout: Own,
    private readonly newScanner: ScannerOf<Own>,
  ) {
    super(input, context, layout);
  }

  names(): readonly string[] {
    return this.layout.names;
  }

  has(): boolean {
    return false;
  }

  sample<T>(column: Column, answer: (cells: Texts) => T): T {
    return answer(cellsAt(this.scanAll(), this.isEmpty ? 0 : this.indexOf(column)));
  }

  protected scannerOf(): Scanner {
    return this.newScanner(this.layout, HEAD_ROOM);
  }
}
