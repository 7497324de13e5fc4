// Binary formats, known by how they start. The compressions are in codecs/registry.ts.
import { dataError } from '../../base/errors.js';
import { withoutCompression } from '../codecs/registry.js';

/** The formats that are read at any offset, and not as text. */
export type Binary = 'parquet' | 'xlsx';

const UNPACK = 'unpack it, and name the folder';
const EXPORT = 'export it as CSV or Parquet';
const DECOMPRESS = 'pipe it in decompressed; kagg itself reads gzip, zstd, bzip2, xz and zip';

/* eslint-disable no-control-regex */
/** Each signature that could be the start of a text goes on to a byte that no text has. */
const FOREIGN: [signature: RegExp, title: string, hint?: string][] = [
  [/^ARROW1\0\0|^FEA1\0/, 'an Arrow file', EXPORT],
  [/^\xff\xff\xff\xff.{2}\0\0/s, 'an Arrow IPC stream', EXPORT],
  [/^ORC.{0,16}[\0-\x08]/s, 'an ORC file', EXPORT],
  [/^Obj\x01/, 'an Avro file', EXPORT],
  [/^PARE.{0,3}\0/s, 'an encrypted Parquet file'],
  [/^SQLite format 3\0/, 'an SQLite database', 'pipe a table in with sqlite3 -csv -header'],
  [/^.{8}DUCK.\0/s, 'a DuckDB database', EXPORT],
  [/^PGDMP[\0-\x08]|^PGCOPY\n\xff/, 'a binary PostgreSQL dump', EXPORT],
  [/^\x89HDF\r\n/, 'an HDF5 file', EXPORT],
  [/^CDF[\x01\x02\x05]/, 'a NetCDF file', EXPORT],
  [/^\x93NUMPY/, 'a NumPy array', EXPORT],
  [/^\x80[\x02-\x05][\x95c}\]]/, 'a Python pickle', EXPORT],
  [/^(RD[AX][23]\n)?X\n\0\0\0/, 'R data', EXPORT],
  [/^\$FL[23]@\(#\)/, 'an SPSS file', EXPORT],
  [/^<stata_dta>/, 'a Stata file', EXPORT],
  [/^\0{12}\xc2\xea\x81\x60|^HEADER RECORD\*{7}LIB/, 'a SAS file', EXPORT],
  [/^\xd0\xcf\x11\xe0\xa1\xb1/, 'an old (xls) or encrypted Excel or Office file', 'save it as .xlsx, with no password'],
  [/^.{257}ustar[\0 ]( \0|00)?.*\0/s, 'a tar archive', UNPACK],
  [/^7z\xbc\xaf\x27\x1c/, 'a 7z archive', UNPACK],
  [/^Rar!\x1a\x07/, 'a RAR archive', UNPACK],
  [/^\x04\x22\x4d\x18|^\x02\x21\x4c\x18/, 'LZ4 data', DECOMPRESS],
  [/^\xff\x06\0\0sNaPpY|^\x82SNAPPY\0/, 'Snappy data', DECOMPRESS],
  [/^\x89LZO\0/, 'LZO data', DECOMPRESS],
  [/^LZIP\x01/, 'lzip data', DECOMPRESS],
  [/^\x5d\0\0.{2}(\xff{8}|.{5}\0{3})/s, 'LZMA data', DECOMPRESS],
  [/^\x1f\x9d/, 'data from compress (.Z)', DECOMPRESS],
  [/^%PDF-\d/, 'a PDF document'],
  [/^\x89PNG\r\n/, 'a PNG image'],
  [/^\xff\xd8\xff/, 'a JPEG image'],
  [/^GIF8[79]a.{0,8}[\0-\x08]/s, 'a GIF image'],
  [/^\x7fELF/, 'an ELF program'],
  [/^\xd4\xc3\xb2\xa1|^\xa1\xb2\xc3\xd4|^\n\r\r\n.{4}M<\+\x1a/s, 'a packet capture'],
  [/^KAGGSTAT.\0/s, 'a saved state', 'kagg merge prints one'],
];

/** How much of an input's start the signatures look at. */
const SIGNATURE_BYTES = 512;

export function isZip(start: Buffer): boolean {
  return /^PK(\x03\x04|\x05\x06|\x07\x08)/.test(start.toString('latin1', 0, 4));
}

export function isParquet(start: Buffer): boolean {
  return /^PAR1.{0,8}[\0-\x08\x0e-\x1f]/s.test(start.toString('latin1', 0, 13));
}

/** Refuses what is neither text nor a format that kagg reads. */
export function refuseForeign(name: string, start: Buffer): void {
  const text = start.toString('latin1', 0, SIGNATURE_BYTES);
  if (/^[^\n]{1,9}$/.test(text) && withoutCompression(name) !== name && /^[\x1f(\xfdBP]/.test(text))
    throw dataError({ reason: `${name}: the compressed data is cut off within its first bytes` });
  const [, title, hint] = FOREIGN.find(([signature]) => signature.test(text)) ?? [];
  if (title) refuseAs(name, title, hint);
}

export function refuseAs(name: string, title: string, hint?: string): never {
  throw dataError({ reason: `${name}: this is ${title}, which kagg does not read`, hint });
}
