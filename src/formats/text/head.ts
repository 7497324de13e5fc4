import { Texts } from '../../columns/texts/texts.js';
import type { OpenInput } from '../../storage/sources/open.js';
import type { Context } from '../contract.js';
import { SampledHead } from '../sampled-head.js';
import type { Body } from '../splits.js';
import { Block } from './block.js';
import type { TextLayout } from './layout.js';
import type { Scan, Scanner } from './scanner.js';

/** A scan of the head, with the scanner that holds it. */
export interface HeadScan {
  scanner: Scanner;
  scan: Scan;
}

/** The head of a text format, whose sample is the input's first MiB. */
export abstract class TextHead<Own extends TextLayout> extends SampledHead<Own> {
  readonly body: Body;
  protected readonly block = new Block();
  private table?: HeadScan;

  constructor(
    input: OpenInput,
    context: Context,
    public layout: Own,
  ) {
    super(input, context);
    this.body = { start: layout.start, end: input.size };
    this.block.hold(input.head, input.size === input.head.length);
  }

  free(): void {
    this.table?.scanner.free();
    this.block.free();
  }

  /** A scanner of these columns, with `HEAD_ROOM`. */
  protected abstract scannerOf(names: readonly string[]): Scanner;

  /** The scan of all the columns, which is kept. */
  protected scanAll(): HeadScan {
    return (this.table ??= this.scanWith(this.scannerOf(this.names())));
  }

  /** Scans just these columns. */
  protected scanOnly<T>(names: readonly string[], read: (scanned: HeadScan) => T): T {
    const scanner = this.scannerOf(names);
    try {
      return read(this.scanWith(scanner));
    } finally {
      scanner.free();
    }
  }

  private scanWith(scanner: Scanner): HeadScan {
    return { scanner, scan: scanner.scan(this.block, this.layout.start, this.block.end) };
  }
}

export function cellsAt({ scanner, scan }: HeadScan, index: number): Texts {
  const { find, types } = scanner.cells(scan, index);
  return Texts.ofSpans(find(), types);
}
