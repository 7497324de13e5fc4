import type { Fault } from '../../base/errors.js';
import { readStruct, writeStruct } from '../../kernel/structs.js';
import {
  FoundStruct,
  JsonCellsStruct,
  JsonShape,
  LinkStruct,
  LoreStruct,
  StepStruct,
} from '../../kernel/bindings.generated.js';
import { bytesAt, heap, kernel } from '../../kernel/instance.js';
import { scratch } from '../../kernel/scratch.js';
import { gatherSpans } from '../../columns/rows/selection.js';
import { strictRecords } from '../../columns/json/writing.js';
import { Texts } from '../../columns/texts/texts.js';
import type { Block } from '../text/block.js';
import { CopyRoom, LEAST_COPIED_BYTES } from '../text/copy-room.js';
import { pathTree, type Step } from './paths.js';
import type { JsonLayout } from './layout.js';
import { jsonFault } from './faults.js';
import { Scanner, type Cells, type Room, type Scan } from '../text/scanner.js';

const SHAPES = { lines: JsonShape.Lines, sequence: JsonShape.Sequence, array: JsonShape.Array };

/** The room for what the kernel learns about the shapes of records. */
const LORE_BYTES = 2 ** 20;
const LORE_ENTRIES = 8000;
/** Copying the wanted values gains nothing where they are more than this share of the text. */
const MOST_COPIED = 0.5;

export class JsonScanner extends Scanner {
  readonly lookBehind: number;
  override readonly notesLastRows: boolean;
  private readonly root: number;
  private readonly path: number;
  private readonly lore: number;
  private readonly copyRoom = new CopyRoom();
  /** The latest scan's wanted values, if it has copied them all. */
  private copies?: Buffer;
  private wantsMostText = false;

  constructor(
    private readonly layout: JsonLayout,
    private readonly names: readonly string[],
    room: Room,
  ) {
    super(room, names.length, FoundStruct.bytes);
    this.lookBehind = layout.leadIn.offset;
    this.notesLastRows = layout.selecting !== undefined;
    const from = this.allocate(LORE_BYTES);
    const table = this.nameTable(LORE_ENTRIES);
    this.lore = writeStruct(LoreStruct, this.allocate(LoreStruct.bytes), { table, from, to: from + LORE_BYTES });
    this.root = this.writeStep(pathTree(names));
    this.path = layout.path.reduceRight(
      (next, member) =>
        writeStruct(LinkStruct, this.allocate(LinkStruct.bytes), { name: this.keepNames([member], [1]), next }),
      0,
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
    const spare = scratch.address(2 * (next - start));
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
      text: this.copies,
      types: new Uint8Array(types),
      isSeen: sawMember !== 0,
      mayBeInvalid: sawLoneSurrogate !== 0,
    };
  }

  override records(rows: Texts): Texts {
    return Texts.deferred(rows.length, (some) => strictRecords(some ? rows.take(some) : rows).spans());
  }

  fault({ issues }: Scan, index: number, isUnshown = false): { fault: Fault; address: number } {
    const [kind, start, lineEnd, failedAt] = [issues[index], issues[index + 1], issues[index + 2], issues[index + 3]];
    const isLine = this.layout.shape === 'lines';
    const rest = isLine && (isUnshown || failedAt >= lineEnd) ? '' : heap().toString('utf8', failedAt, failedAt + 80);
    return { fault: jsonFault(kind, rest, this.layout), address: isLine ? start : failedAt };
  }

  override free(): void {
    this.copyRoom.free();
    super.free();
  }

  protected run(block: Block, start: number, stop: number): void {
    const { layout } = this;
    const addresses = [block.addressOf(start), block.addressOf(stop), block.addressOf(block.end)] as const;
    const shape = SHAPES[layout.shape];
    const mayPause = block.isLive && layout.shape !== 'array';
    const isFirst = start === layout.start || mayPause;
    const wanted = [this.root, this.names.length, this.path, this.lore] as const;
    const size = stop - start < LEAST_COPIED_BYTES || this.wantsMostText ? 0 : Math.floor((stop - start) * MOST_COPIED);
    const room = this.copyRoom.reserve(size);
    kernel.prepareValueCopies(room, size);
    kernel.scanJson(...addresses, isFirst, block.isLast, mayPause, shape, ...wanted);
    const copiesEnd = kernel.valueCopiesEnd();
    this.copies = copiesEnd > 0 ? bytesAt(room, copiesEnd - room) : undefined;
    this.wantsMostText ||= size > 0 && !this.copies;
  }

  /** Writes a step with all below it, and returns its address. */
  private writeStep({ label, children, column, rank }: Step, nextElement = 0): number {
    const members = children.filter((child) => typeof child.label === 'string');
    const elements = children.filter((child) => typeof child.label === 'number');
    const names = members.map((member) => String(member.label));
    const steps = members.map((member) => this.writeStep(member));
    elements.sort((a, b) => Number(b.label) - Number(a.label));
    return writeStruct(StepStruct, this.allocate(StepStruct.bytes), {
      members: members.length > 0 ? this.keepNames(names, steps) : 0,
      firstElement: elements.reduce((next, element) => this.writeStep(element, next), 0),
      index: typeof label === 'number' ? label : 0,
      nextElement,
      slot: column === undefined ? -1 : column * FoundStruct.bytes,
      rank,
      needsObject: Number(this.layout.refusesArrays === true && column === undefined && elements.length === 0),
    });
  }
}
