import { byteAt, CR, isDigit, isLetter, LF, SPACE, spanStart, TAB } from '../memory/bytes';

/** In place of a quote character, with `--quote none`, or of an escape character. */
// @shared
export const NO_QUOTE: u32 = 0x100;

@unmanaged
export class Dialect {
  delimiter: u32;
  quote: u32;
  escape: u32;
  /** Whether it escapes any punctuation, as in Markdown. */
  escapesMarks: bool;
  /** Whether a row may start with a delimiter that only draws the table's edge. */
  isFramed: bool;
  /** Whether a quoted cell that reaches over lines which are whole rows is a fault. */
  doubtsQuotes: bool;
  /** The fields stored for each row: the columns, and one more if rows end in a separator. */
  width: u32;
  columns: u32;
  /** A row with fewer fields is refused; one with at least so many is padded. */
  fewest: u32;
  /** Whether a row that fills its last column may have blank fields after it. */
  allowsTrailing: bool;
  /** A span for each column's name, or 0 if there is no header. */
  header: usize;
  /** A span for each prefix that starts a comment. */
  comments: usize;
  commentCount: u32;
  /** The column that is watched for a later header. */
  witness: u32;
  /** How the names start, as `nameStartsOf` lays it out, or 0 if a row of names may be data. */
  nameStarts: usize;
}

export const dialect = changetype<Dialect>(memory.data(offsetof<Dialect>(), 8));

/** 1 for each first byte that may start a blank row, a comment or a header with a byte order mark. */
export const SUSPECT_BYTES = memory.data(256);

export function prepareCsv(
  delimiter: u32,
  quote: u32,
  escape: u32,
  escapesMarks: bool,
  isFramed: bool,
  doubtsQuotes: bool,
  width: u32,
  columns: u32,
  fewest: u32,
  allowsTrailing: bool,
  header: usize,
  comments: usize,
  commentCount: u32,
  witness: u32,
  nameStarts: usize,
): void {
  dialect.delimiter = delimiter;
  dialect.quote = quote;
  dialect.escape = escape;
  dialect.escapesMarks = escapesMarks;
  dialect.isFramed = isFramed;
  dialect.doubtsQuotes = doubtsQuotes;
  dialect.width = width;
  dialect.columns = columns;
  dialect.fewest = fewest;
  dialect.allowsTrailing = allowsTrailing;
  dialect.header = header;
  dialect.comments = comments;
  dialect.commentCount = commentCount;
  dialect.witness = witness;
  dialect.nameStarts = nameStarts;

  memory.fill(SUSPECT_BYTES, 0, 256);
  memory.fill(SUSPECT_BYTES, 1, SPACE + 1);
  store<u8>(SUSPECT_BYTES + delimiter, 1);
  store<u8>(SUSPECT_BYTES + (quote & 0xff), 1);
  store<u8>(SUSPECT_BYTES + 0xef, 1);
  for (let index: u32 = 0; index < commentCount; index++)
    store<u8>(SUSPECT_BYTES + byteAt(spanStart(comments, index)), 1);
}

/** Whether this byte makes plain text of the next. Before a byte that needs no escape, as in `\N`, it is text itself. */
// @inline
export function isEscape(at: usize): bool {
  if (byteAt(at) != dialect.escape) return false;
  const next = byteAt(at + 1);
  if (dialect.escapesMarks && isMark(next)) return true;
  return next == dialect.quote || next == dialect.delimiter || next == dialect.escape || next == LF;
}

/** Whether a byte is printable ASCII, and neither a letter nor a digit. */
function isMark(byte: u32): bool {
  return byte > SPACE && byte < 0x7f && !isDigit(byte) && !isLetter(byte);
}

/** Whether an unquoted cell loses this byte at its ends. */
// @inline
export function isPadding(byte: u32): bool {
  return (byte == SPACE || byte == TAB || byte == CR) && byte != dialect.delimiter;
}
