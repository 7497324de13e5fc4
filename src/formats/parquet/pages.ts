// A column chunk, read a page at a time.
import type { Encoding, PageHeader, SchemaTree } from 'hyparquet';
import { dataError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { once } from '../../base/once.js';
import { grouped, sized } from '../../base/wording.js';
import type { Holding } from '../../kernel/holding.js';
import { kernel } from '../../kernel/instance.js';
import type { ParquetFile } from './file.js';
import type { Chunk } from './footer.js';
import { wordsOfRuns } from './runs.js';

/** A page that has been unpacked. An entry is a value, or else a null or an empty list at some depth. */
export interface Page {
  isDictionary: boolean;
  entries: number;
  valueCount: number;
  /** For each entry, how much of its path is there and at which list it repeats; absent if all are the highest. */
  definitions?: Uint32Array;
  repetitions?: Uint32Array;
  encoding: Encoding;
  values: Uint8Array;
  memory: Holding;
}

/** Most headers are a few dozen bytes, but statistics can make one any size. */
const HEADER_BYTES = 1024;

/** For pages that are done with once they are unpacked. Fresh memory would cost more than reading into it does. */
const spare = once(() => Buffer.allocUnsafeSlow(8 * 2 ** 20));

export class PageReader {
  readonly maxDefinition: number;
  readonly maxRepetition: number;
  private position: number;
  private readonly end: number;

  constructor(
    private readonly file: ParquetFile,
    private readonly chunk: Chunk,
    path: SchemaTree[],
  ) {
    this.maxDefinition = file.library.getMaxDefinitionLevel(path);
    this.maxRepetition = file.library.getMaxRepetitionLevel(path);
    this.position = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    this.end = this.position + Number(chunk.total_compressed_size);
  }

  next(memory: Holding): Page {
    const header = this.header();
    const { data_page_header: first, data_page_header_v2: second, dictionary_page_header: dictionary } = header;
    const { num_values: entries, encoding } = (first ?? second ?? dictionary)!;
    // A dictionary may have values that no row of this chunk has, as the categories of a filtered table do.
    const most = dictionary ? header.uncompressed_page_size * 8 : this.chunk.num_values;
    if (!(entries >= 0 && entries <= most)) throw new Error('a page has too many values');
    this.refuseOversize(entries, header.uncompressed_page_size);
    const isAllPacked = !second && this.chunk.codec !== 'UNCOMPRESSED';
    const stored = this.file.read(this.position, header.compressed_page_size, isAllPacked ? spare() : undefined);
    this.position += stored.length;
    if (header.crc !== undefined && process.getBuiltinModule('node:zlib').crc32(stored) !== header.crc >>> 0)
      throw new Error('a page fails its checksum');

    // The second version leaves its levels unpacked and gives their lengths, where the first puts one before each.
    const body = second ? stored : this.unpacked(stored, header.uncompressed_page_size);
    if (dictionary)
      return { isDictionary: true, entries, valueCount: entries, encoding: 'PLAIN', values: body, memory };
    const reader = readerOf(body);
    const levels = (most: number, length?: number): Uint32Array | undefined =>
      this.levels(reader, entries, most, memory, length);
    const repetitions = levels(this.maxRepetition, second?.repetition_levels_byte_length);
    const definitions = levels(this.maxDefinition, second?.definition_levels_byte_length);
    const rest = body.subarray(reader.offset);
    const restBytes = header.uncompressed_page_size - reader.offset;
    const values = second && second.is_compressed !== false ? this.unpacked(rest, restBytes) : rest;
    const valueCount = definitions ? kernel.countLevel(definitions.byteOffset, entries, this.maxDefinition) : entries;
    return { isDictionary: false, entries, valueCount, definitions, repetitions, encoding, values, memory };
  }

  /** Passes over the next page unread, if it has values and no more than so many entries. Returns how many it had. */
  skip(most: number): number {
    const start = this.position;
    const { data_page_header: first, data_page_header_v2: second, compressed_page_size: size } = this.header();
    const entries = (first ?? second)?.num_values ?? 0;
    const isPassed = entries > 0 && entries <= most && size >= 0;
    this.position = isPassed ? this.position + size : start;
    return isPassed ? entries : 0;
  }

  private header(): PageHeader {
    const left = this.end - this.position;
    if (left <= 0) throw new Error('a column has too few values');
    for (let length = HEADER_BYTES; ; length *= 16) {
      const reader = readerOf(this.file.read(this.position, Math.min(length, left)));
      try {
        const header = this.file.library.parquetHeader(reader);
        this.position += reader.offset;
        return header;
      } catch (error) {
        if (length >= Math.min(left, LIMITS.recordBytes)) throw error;
      }
    }
  }

  private refuseOversize(entries: number, bytes: number): void {
    if (entries <= LIMITS.pageValues && bytes <= LIMITS.pageBytes) return;
    const limits = `${grouped(LIMITS.pageValues)} values or ${sized(LIMITS.pageBytes)}`;
    throw dataError({ reason: `${this.file.name}: a Parquet page passes the limit of ${limits}` });
  }

  private unpacked(stored: Uint8Array, length: number): Uint8Array {
    const { name, library, codecs } = this.file;
    const { codec } = this.chunk;
    if (codec === 'LZO') throw dataError({ reason: `${name}: Parquet that is compressed with LZO is not read` });
    // The LZ4 decoder fails on an empty block.
    return length === 0 ? new Uint8Array(0) : library.decompressPage(stored, length, codec, codecs);
  }

  private levels(
    reader: Reader,
    entries: number,
    most: number,
    memory: Holding,
    given?: number,
  ): Uint32Array | undefined {
    const { readVarInt } = this.file.library;
    const isPrefixed = given === undefined && most > 0;
    const length = isPrefixed ? reader.view.getUint32(reader.offset, true) : (given ?? 0);
    const own = { view: reader.view, offset: reader.offset + (isPrefixed ? 4 : 0) };
    reader.offset = own.offset + length;
    if (most === 0 || entries === 0) return undefined;
    // A page with no null has one run of the highest level, as its length doubled and then the level.
    const run = { ...own };
    if (this.maxRepetition === 0 && readVarInt(run) === 2 * entries && run.view.getUint8(run.offset) === most)
      return undefined;
    if (reader.offset > own.view.byteLength) throw new Error('a page is too short');
    const runs = new Uint8Array(own.view.buffer, own.view.byteOffset + own.offset, length);
    return wordsOfRuns(runs, 32 - Math.clz32(most), entries, memory);
  }
}

type Reader = { view: DataView; offset: number };

function readerOf(bytes: Uint8Array): Reader {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}
