import type { Fault } from '../../base/errors.js';
import { gatherSpans } from '../../columns/rows/selection.js';
import { LineCellsStruct, LinesStruct } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { readStruct, writeStruct } from '../../kernel/structs.js';
import type { Block } from '../text/block.js';
import { afterLines } from '../text/layout.js';
import { Scanner, type Cells, type Room, type Scan } from '../text/scanner.js';
import type { LinesLayout } from './layout.js';

const SPAN_BYTES = 8;

/** The scanner of a format that has one record on each line. The format need only find a line's fields. */
export abstract class LineScanner extends Scanner {
  readonly lookBehind = 1;
  /** Whether a blank line is a row. */
  protected readonly keepsBlank: boolean = false;
  private readonly comments: Int32Array;

  constructor(
    layout: LinesLayout,
    room: Room,
    protected readonly width: number,
  ) {
    super(room, width, SPAN_BYTES);
    this.comments = this.keep(layout.comments);
  }

  guess(block: Block, offset: number): number | undefined {
    const text = block.from(offset - 1);
    const next = afterLines(text, 0, 1);
    return next < text.length ? offset - 1 + next : undefined;
  }

  cells({ rows, start, next }: Scan, column: number): Cells {
    const spans = scratch.integers(rows.length);
    const spare = scratch.address(next - start);
    const outcome = kernel.lineCells(this.cellsAddress, this.width, column, rows.length / 2, spans.byteOffset, spare);
    const { sawField, sawLoneSurrogate, spareEnd } = readStruct(LineCellsStruct, outcome);
    scratch.trim(spare, spareEnd);
    return {
      find: (some) => (some ? gatherSpans(spans, some) : spans),
      isSeen: sawField !== 0,
      mayBeInvalid: sawLoneSurrogate !== 0,
    };
  }

  fault({ issues }: Scan, index: number): { fault: Fault; address: number } {
    return { fault: this.faultOf(issues[index], issues[index + 3]), address: issues[index + 1] };
  }

  /** Has the kernel scan the lines that were prepared. */
  protected abstract scanFields(): void;

  protected abstract faultOf(kind: number, detail: number): Fault;

  protected run(block: Block, start: number, stop: number): void {
    writeStruct(LinesStruct, kernel.prepareLines(), {
      from: block.addressOf(start),
      stop: block.addressOf(stop),
      end: block.addressOf(block.end),
      width: this.width,
      comments: this.comments.byteOffset,
      commentCount: this.comments.length / 2,
      keepsBlank: Number(this.keepsBlank),
    });
    this.scanFields();
  }
}
