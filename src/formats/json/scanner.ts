import { readStruct, writeStruct } from '../../kernel/structs.js';
import { FoundStruct, JsonCellsStruct, JsonShape, StepStruct } from '../../kernel/bindings.generated.js';
import { heap, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherSpans } from '../../columns/selection.js';
import type { Block } from '../text/block.js';
import { pathTree, type Step } from './paths.js';
import type { JsonLayout } from './layout.js';
import { jsonFault } from './faults.js';
import type { RowFault } from '../../columns/batch.js';
import { Scanner, type Cells, type Room, type Scan } from '../text/scanner.js';

const SHAPES = { lines: JsonShape.Lines, sequence: JsonShape.Sequence, array: JsonShape.Array };

export class JsonScanner extends Scanner {
  readonly lookBehind: number;
  private readonly root: number;
  private readonly path: number;

  constructor(
    private readonly layout: JsonLayout,
    private readonly names: readonly string[],
    room: Room,
  ) {
    super(room, names.length, FoundStruct.bytes);
    this.lookBehind = layout.leadIn.offset;
    this.root = this.writeSteps([pathTree(names)]);
    this.path = this.writeSteps(
      layout.path.reduceRight((children: Step[], label) => [{ label, children, rank: 0 }], []),
    );
  }

  guess(block: Block, offset: number): number | undefined {
    if (offset - this.lookBehind < block.start) return undefined;
    const found = block.from(offset - this.lookBehind).indexOf(this.layout.leadIn.text, 0, 'latin1');
    return found < 0 ? undefined : offset + found;
  }

  cells({ rows, start, next }: Scan, column: number): Cells {
    const count = rows.length / 2;
    const spans = scratch.integers(rows.length);
    const types = scratch.bytes(count);
    const spare = scratch.address(next - start);
    const first = this.cellsAddress + column * FoundStruct.bytes;
    const outcome = kernel.jsonCells(
      first,
      this.names.length * FoundStruct.bytes,
      count,
      spans.byteOffset,
      types.byteOffset,
      spare,
    );
    const { sawMember, sawLoneSurrogate, spareEnd } = readStruct(JsonCellsStruct, outcome);
    scratch.trim(spare, spareEnd);
    return {
      find: (some) => (some ? gatherSpans(spans, some) : spans),
      types: new Uint8Array(types),
      isSeen: sawMember !== 0,
      mayBeInvalid: sawLoneSurrogate !== 0,
    };
  }

  fault({ issues }: Scan, index: number): { fault: RowFault; address: number } {
    const [kind, start, lineEnd, failedAt] = issues.subarray(index, index + 4);
    const isLine = this.layout.shape === 'lines';
    const rest = isLine && failedAt >= lineEnd ? '' : heap().toString('utf8', failedAt, failedAt + 80);
    return { fault: jsonFault(kind, rest, this.layout), address: isLine ? start : failedAt };
  }

  protected run(block: Block, start: number, stop: number): void {
    const { layout } = this;
    const addresses = [block.addressOf(start), block.addressOf(stop), block.addressOf(block.end)] as const;
    const shape = SHAPES[layout.shape];
    kernel.scanJson(...addresses, start === layout.start, block.isLast, shape, this.root, this.names.length, this.path);
  }

  /** Writes steps that are siblings, with all below them, and returns the address of the first or 0. */
  private writeSteps(steps: Step[]): number {
    return steps.reduceRight((sibling, { label, children, column, rank }) => {
      const [name, nameLength] = typeof label === 'string' ? this.keep([label]) : [0, ~label];
      const slot = column === undefined ? -1 : column * FoundStruct.bytes;
      const firstChild = this.writeSteps(children);
      return writeStruct(StepStruct, this.allocate(StepStruct.bytes), {
        name,
        nameLength,
        firstChild,
        sibling,
        slot,
        rank,
      });
    }, 0);
  }
}
