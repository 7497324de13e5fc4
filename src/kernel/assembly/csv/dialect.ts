import { byteAt, CR, SPACE, spanLength, spanStart, TAB } from '../memory/bytes';

/** In place of a quote character, with `--quote none`. */
// @shared
export const NO_QUOTE: u32 = 0x100;

@unmanaged
export class Dialect {
  delimiter: u32;
  quote: u32;
  /** The fields stored for each row: the columns, and one more if rows end in a separator. */
  width: u32;
  columns: u32;
  /** A row with fewer fields is refused; one with at least so many is padded. */
  fewest: u32;
  /** Whether a row that fills its last column may have blank fields after it. */
  allowsTrailing: bool;
  /** A span for each column's name, or 0 if there is no header. */
  header: usize;
  comment: usize;
  commentLength: usize;
}

export const dialect = changetype<Dialect>(memory.data(offsetof<Dialect>(), 8));

/** 1 for each first byte that may start a blank row, a comment or a header with a byte order mark. */
export const SUSPECT_BYTES = memory.data(256);

export function prepareCsv(
  delimiter: u32,
  quote: u32,
  width: u32,
  columns: u32,
  fewest: u32,
  allowsTrailing: bool,
  header: usize,
  comment: usize,
): void {
  dialect.delimiter = delimiter;
  dialect.quote = quote;
  dialect.width = width;
  dialect.columns = columns;
  dialect.fewest = fewest;
  dialect.allowsTrailing = allowsTrailing;
  dialect.header = header;
  dialect.comment = spanStart(comment, 0);
  dialect.commentLength = spanLength(comment, 0);

  memory.fill(SUSPECT_BYTES, 0, 256);
  memory.fill(SUSPECT_BYTES, 1, SPACE + 1);
  store<u8>(SUSPECT_BYTES + delimiter, 1);
  store<u8>(SUSPECT_BYTES + (quote & 0xff), 1);
  store<u8>(SUSPECT_BYTES + 0xef, 1);
  if (dialect.commentLength > 0) store<u8>(SUSPECT_BYTES + byteAt(dialect.comment), 1);
}

/** Whether an unquoted cell loses this byte at its ends. */
// @inline
export function isPadding(byte: u32): bool {
  return (byte == SPACE || byte == TAB || byte == CR) && byte != dialect.delimiter;
}
