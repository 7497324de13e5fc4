// Most of a footer describes column chunks, of which a query reads few. So the library decodes the footer without
// them, and each chunk when it is read.
import type { ColumnMetaData, CompressionCodec, FileMetaData } from 'hyparquet';
import { LONG_LIST } from '../../kernel/bindings.generated.js';
import { kernel } from '../../kernel/instance.js';
import { scratch, withScratch } from '../../kernel/scratch.js';
import type { Library } from './library.js';

export type Chunk = Pick<
  ColumnMetaData,
  'type' | 'codec' | 'num_values' | 'total_compressed_size' | 'data_page_offset' | 'dictionary_page_offset'
>;

/** A list of structs in the footer: where it starts, how many it has, and where the first of them is. */
interface List {
  start: number;
  length: number;
  first: number;
}

/** The footer's length and the magic number. */
export const TAIL_BYTES = 8;
const FIELD_OF_GROUPS = 4;
const FIELD_OF_CHUNKS = 1;
const EMPTY_LIST = Uint8Array.of(0x0c);

export class Footer {
  /** Its row groups have no columns. */
  readonly metadata: FileMetaData;
  /** For each row group, where its chunks are described. */
  readonly chunkStarts: Int32Array[] = [];
  readonly codecs: CompressionCodec[];
  private readonly view: DataView;
  private codecBits = 0;

  /** `bytes` run to the end of the file. */
  constructor(
    bytes: Buffer,
    private readonly library: Library,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const rest = Buffer.concat(withScratch(() => this.withoutChunks(bytes)));
    rest.writeUInt32LE(rest.length - TAIL_BYTES, rest.length - TAIL_BYTES);
    this.metadata = library.parquetMetadata(rest, { geoparquet: false });
    this.codecs = library.CompressionCodecs.filter((_, number) => this.codecBits & (1 << number));
  }

  /** Nothing if it is encrypted or in another file. */
  chunkAt(offset: number): Chunk | undefined {
    const { deserializeTCompactProtocol, ParquetTypes, CompressionCodecs } = this.library;
    const { field_1: otherFile, field_3: fields } = deserializeTCompactProtocol({ view: this.view, offset }) as {
      field_1?: Uint8Array;
      field_3?: Record<`field_${1 | 4}`, number> & Record<`field_${5 | 7 | 9 | 11}`, bigint>;
    };
    if (otherFile?.length || !fields) return undefined;
    return {
      type: ParquetTypes[fields.field_1],
      codec: CompressionCodecs[fields.field_4],
      num_values: fields.field_5,
      total_compressed_size: fields.field_7,
      data_page_offset: fields.field_9,
      dictionary_page_offset: fields.field_11,
    };
  }

  /** Gives the pieces of a footer whose lists of chunks are empty, and notes what those had. */
  private withoutChunks(bytes: Buffer): Uint8Array[] {
    const base = scratch.place(bytes);
    const end = base + bytes.length - TAIL_BYTES;
    const offsetOf = (address: number): number => {
      if (address > end) throw new Error('its footer cannot be decoded');
      return address - base;
    };
    const listIn = (struct: number, field: number): List =>
      this.listAt(offsetOf(kernel.findField(base + struct, end, field)));
    const after = (first: number, starts: Int32Array): number =>
      offsetOf(kernel.listStructs(base + first, end, starts.length, starts.byteOffset));

    const pieces: Uint8Array[] = [];
    const groups = listIn(0, FIELD_OF_GROUPS);
    let copied = 0;
    for (let index = 0, group = groups.first; index < groups.length; index++) {
      const chunks = listIn(group, FIELD_OF_CHUNKS);
      const starts = scratch.integers(chunks.length);
      pieces.push(bytes.subarray(copied, chunks.start), EMPTY_LIST);
      copied = after(chunks.first, starts);
      group = after(copied, scratch.integers(1));
      this.codecBits |= kernel.codecsOfChunks(starts.byteOffset, starts.length, end);
      this.chunkStarts.push(starts.map((address) => address - base));
    }
    return [...pieces, bytes.subarray(copied)];
  }

  private listAt(start: number): List {
    const reader = { view: this.view, offset: start + 1 };
    const short = this.view.getUint8(start) >> 4;
    const length = short === LONG_LIST ? this.library.readVarInt(reader) : short;
    if (length < 0 || length > this.view.byteLength - start) throw new Error('its footer cannot be decoded');
    return { start, length, first: reader.offset };
  }
}
