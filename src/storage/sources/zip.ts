// A zip's directory, and the bytes of its members. yauzl reads the directory; it leaves checksums to its caller.
import { isUtf8 } from 'node:buffer';
import { fstatSync, readSync } from 'node:fs';
import { posix } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { crc32, createInflateRaw, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry } from 'yauzl';
import { dataError } from '../../base/errors.js';
import { failureOf, Unsupported } from '../codecs/failure.js';
import { INFLATE_OPTIONS } from '../codecs/gzip.js';
import { decompressed, type Compression } from '../codecs/registry.js';
import { fileChunks, readAt } from './chunks.js';
import { refuseAs } from './signatures.js';

/** A file in a zip, as plain data. */
export interface ZipMember {
  name: string;
  /** Where its stored bytes lie in the zip. */
  start: number;
  storedSize: number;
  size: number;
  method: number;
  crc: number;
  isEncrypted: boolean;
  isLink: boolean;
}

const STORED = 0;
const DEFLATED = 8;
const OTHER_METHODS: Record<number, Compression | undefined> = { 12: 'bzip2', 93: 'zstd', 95: 'xz' };
/** A member up to this size is inflated in one call. */
const SMALL_BYTES = 2 ** 19;
const UNZIP_HINT = 'unpack it, and name the folder';

/** Documents that are zips, by a member that they have. */
const DOCUMENTS: [member: string, title: string][] = [
  ['xl/workbook.bin', 'a binary Excel workbook (xlsb)'],
  ['META-INF/manifest.xml', 'an OpenDocument file (ods)'],
  ['Index/Document.iwa', 'an Apple Numbers file'],
  ['word/document.xml', 'a Word document'],
  ['ppt/presentation.xml', 'a PowerPoint presentation'],
];

/** The directory is read in three small steps for each member, each of which would otherwise go to another thread. */
class FileReader extends yauzl.RandomAccessReader {
  constructor(private readonly fd: number) {
    super();
  }

  override read(
    target: Buffer,
    at: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    try {
      process.nextTick(done, null, readSync(this.fd, target, at, length, position));
    } catch (error) {
      process.nextTick(done, error);
    }
  }
}

/** The files in a zip, by their paths in it. */
export async function zipMembers(fd: number, name: string): Promise<Map<string, ZipMember>> {
  const members = new Map<string, ZipMember>();
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new FileReader(fd), fstatSync(fd).size, {
      decodeStrings: false,
      autoClose: false,
    });
    for await (const entry of zip.eachEntry()) {
      const path = pathOf(entry);
      const local = await zip.readLocalFileHeaderPromise(entry);
      // No checksum covers a name, and a damaged one could hide its file.
      if (!sameName(local.fileName, entry.fileNameRaw)) throw new Error(`${path} has two names`);
      if (path.endsWith('/')) continue;
      if (members.has(path)) throw dataError({ reason: `${name}: the zip has ${path} twice` });
      members.set(path, {
        name: path,
        start: local.fileDataStart,
        storedSize: entry.compressedSize,
        size: entry.uncompressedSize,
        method: entry.compressionMethod,
        crc: entry.crc32,
        isEncrypted: entry.isEncrypted(),
        isLink: entry.externalFileAttributes >>> 28 === 0xa,
      });
    }
    if (isEntry(readAt(name, fd, Number(zip.readEntryCursor), 4))) throw new Error('it has more files than it counts');
  } catch (error) {
    throw failureOf(name, 'zip', error);
  }
  return members;
}

/** Programs differ in a name's slashes and encoding, even between its two places. */
function sameName(...names: Buffer[]): boolean {
  const [local, central] = names.map((name) => name.toString('latin1').replaceAll('\\', '/'));
  return local === central || [local, central].every((name) => /[^ -~]/.test(name));
}

function isEntry(start: Buffer): boolean {
  return start.toString('latin1') === 'PK\x01\x02';
}

/** Many programs write names in UTF-8 without saying so. */
function pathOf({ fileNameRaw: raw, generalPurposeBitFlag, extraFields }: Entry): string {
  const name = isUtf8(raw) ? raw.toString() : yauzl.getFileNameLowLevel(generalPurposeBitFlag, raw, extraFields, false);
  return posix.normalize(`/${name.replaceAll('\\', '/')}`).slice(1) || '/';
}

/** Whether a zip is a workbook, and not a folder. Any other document is refused. */
export function isWorkbook(members: Map<string, ZipMember>, name: string): boolean {
  const [, title] = DOCUMENTS.find(([member]) => members.has(member)) ?? [];
  if (title) refuseAs(name, title, 'save its table as .xlsx or CSV');
  return members.has('[Content_Types].xml') || members.has('xl/workbook.xml');
}

/** A member's bytes. It fails at their end if they are not what the directory says. */
export async function* memberChunks(fd: number, member: ZipMember, name: string): AsyncGenerator<Buffer> {
  let [size, crc] = [0, 0];
  try {
    for await (const chunk of unpacked(fileChunks(name, fd, member.start, member.storedSize), member, name)) {
      size += chunk.length;
      if (size > member.size) break;
      if (chunk.length > 0) crc = crc32(chunk, crc);
      yield chunk;
    }
    if (size !== member.size || crc !== member.crc) throw new Error('its checksum does not match');
  } catch (error) {
    throw failureOf(name, 'zip', error);
  }
}

function unpacked(stored: AsyncIterable<Buffer>, member: ZipMember, name: string): AsyncIterable<Buffer> {
  const { method, isEncrypted, isLink } = member;
  if (isEncrypted || isLink) throw new Unsupported(`in the zip it is ${isLink ? 'a link' : 'encrypted'}`, UNZIP_HINT);
  if (method === STORED) return stored;
  if (method === DEFLATED) return inflated(stored, member);
  const compression = OTHER_METHODS[method];
  if (compression) return decompressed(stored, compression, name);
  const title = { 9: 'Deflate64', 14: 'LZMA' }[method] ?? `method ${method}`;
  throw new Unsupported(`it is zipped by ${title}, which kagg does not read`, UNZIP_HINT);
}

async function* inflated(stored: AsyncIterable<Buffer>, { size, storedSize }: ZipMember): AsyncGenerator<Buffer> {
  if (Math.max(size, storedSize) <= SMALL_BYTES) {
    for await (const whole of stored) yield inflateRawSync(whole, { maxOutputLength: 2 * SMALL_BYTES });
  } else {
    // A failure reaches whoever reads the inflater.
    yield* pipeline(Readable.from(stored, { highWaterMark: 1 }), createInflateRaw(INFLATE_OPTIONS), () => undefined);
  }
}
