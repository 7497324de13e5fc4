import type { Compressors, SchemaTree } from 'hyparquet';
import { dataError, KaggError, messageOf, withPath } from '../../base/errors.js';
import { readAll } from '../../storage/descriptors.js';
import { Footer, TAIL_BYTES, type Chunk } from './footer.js';
import { loadCodecs, loadLibrary, type Library } from './library.js';
import { piecesOf, type Piece } from './pieces.js';

export interface RowGroup {
  index: number;
  /** How many rows come before it. */
  firstRow: number;
  rows: number;
  /** Its first row's position, and how many each row owns. */
  position: number;
  room: number;
  /** Its size unpacked. */
  bytes: number;
  /** Where the footer describes its chunk of each leaf of the schema. */
  chunks: Int32Array;
}

/** A row owns positions for the rows that its lists may expand to, and the few rows of a small group own more. */
const ROW_ROOM = 2 ** 10;
const GROUP_ROOM = 2 ** 24;

/** A Parquet file whose footer has been read. */
export class ParquetFile {
  readonly schema: SchemaTree;
  readonly groups: RowGroup[] = [];
  readonly pieces: Piece[];
  positions = 0;
  codecs: Compressors = {};
  private readonly footer: Footer;
  private readonly leaves = new Map<SchemaTree, number>();

  private constructor(
    readonly name: string,
    private readonly fd: number,
    private readonly size: number,
    readonly library: Library,
  ) {
    this.footer = new Footer(this.footerBytes(), library);
    const { metadata, chunkStarts } = this.footer;
    this.schema = library.parquetSchema(metadata);
    this.numberLeaves(this.schema.children);
    let firstRow = 0;
    for (const [index, { num_rows, total_byte_size }] of metadata.row_groups.entries()) {
      const chunks = chunkStarts[index];
      if (num_rows < 0n || chunks.length !== this.leaves.size) throw new Error('a row group does not fit the schema');
      const rows = Number(num_rows);
      const room = ROW_ROOM + Math.floor(GROUP_ROOM / (rows || 1));
      this.groups.push({
        index,
        firstRow,
        rows,
        position: this.positions,
        room,
        bytes: Number(total_byte_size),
        chunks,
      });
      firstRow += rows;
      this.positions += rows * room;
    }
    if (firstRow !== Number(metadata.num_rows)) throw new Error('its counts of rows disagree');
    const hasLists = metadata.schema.slice(1).some(({ repetition_type }) => repetition_type === 'REPEATED');
    this.pieces = piecesOf(this.groups, hasLists);
  }

  static async open(name: string, fd: number, size: number): Promise<ParquetFile> {
    const library = await loadLibrary();
    const file = decoding(name, () => new ParquetFile(name, fd, size, library));
    file.codecs = await loadCodecs(file.footer.codecs);
    return file;
  }

  chunkOf(group: RowGroup, leaf: SchemaTree): Chunk {
    const chunk = this.footer.chunkAt(group.chunks[this.leaves.get(leaf)!]);
    if (!chunk)
      throw dataError({ reason: `${this.name}: the column ${leaf.path.join('.')} is encrypted or in another file` });
    if (chunk.type !== leaf.element.type) throw new Error('a column does not fit the schema');
    return chunk;
  }

  /** Unless they fit in `room`, the bytes have an `ArrayBuffer` to themselves, so that no decoder can read past them. */
  read(position: number, length: number, room?: Buffer): Buffer {
    if (!(position >= 0 && length >= 0 && position + length <= this.size)) throw new Error('it points past its end');
    const bytes = room && length <= room.length ? room.subarray(0, length) : Buffer.allocUnsafeSlow(length);
    if (withPath(this.name, () => readAll(this.fd, bytes, position)) < length) throw new Error('it has shrunk');
    return bytes;
  }

  private footerBytes(): Buffer {
    const tail = this.read(Math.max(this.size - TAIL_BYTES, 0), Math.min(TAIL_BYTES, this.size));
    if (tail.toString('latin1', 4) !== 'PAR1') throw new Error('its footer is missing');
    const length = tail.readUInt32LE() + TAIL_BYTES;
    return this.read(this.size - length, length);
  }

  private numberLeaves(nodes: SchemaTree[]): void {
    for (const node of nodes) {
      if (node.children.length === 0) this.leaves.set(node, this.leaves.size);
      this.numberLeaves(node.children);
    }
  }
}

/** Whatever else goes wrong in decoding is the file's fault. */
export function decoding<T>(name: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    if (error instanceof KaggError) throw error;
    const cause = error instanceof TypeError || error instanceof RangeError ? 'it cannot be decoded' : messageOf(error);
    throw dataError({ reason: `${name}: the Parquet file is damaged or cut off: ${cause.replace(/^parquet /, '')}` });
  }
}
