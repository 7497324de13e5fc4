import { BACKSLASH, byteAt, isDigit, QUOTE, setSpan } from '../memory/bytes';
import { hasByte } from '../memory/vectors';
import { compact, mayNeedCompacting } from './compact';
import { sawLoneSurrogate, unescape } from './escapes';
import { isNotANumber, OPEN_ARRAY, OPEN_OBJECT } from './text';
import { Found, MAY_ESCAPE } from './value';

/** How a cell is written in JSON. Saved states hold these numbers. */
// @shared
export const enum CellType {
  Text,
  Null,
  Number,
  /** true, false, an object or an array. */
  Json,
  /** A cell of a CSV number column: a number if it is written as JSON would write one, and else text. */
  Loose,
}

/** What `jsonCells` found. */
// @shared
@unmanaged
class JsonCells {
  sawMember: u32;
  sawLoneSurrogate: u32;
  spareEnd: usize;
}

const outcome = changetype<JsonCells>(memory.data(offsetof<JsonCells>(), 8));

/**
 * Gives one column of scanned records as spans and types. Strings lose their quotes and escapes, and objects and
 * arrays their whitespace; what has to be rewritten goes to `spare`, which has room for twice the whole column.
 */
export function jsonCells(
  first: usize,
  rowSize: usize,
  rows: usize,
  out: usize,
  types: usize,
  spare: usize,
): JsonCells {
  let openings: u32 = 0;
  outcome.sawLoneSurrogate = 0;
  for (let row: usize = 0; row < rows; row++) {
    const found = changetype<Found>(first + row * rowSize);
    const opening: u32 = select<u32>(0, found.opening & 0xff, found.rank == 0);
    let start = found.start;
    let end = found.end;
    let type = CellType.Json;
    openings |= opening;

    if (opening == QUOTE) {
      type = CellType.Text;
      start++;
      end--;
      if (found.opening & MAY_ESCAPE && hasByte(start, end - start, BACKSLASH)) {
        end = unescape(start, end, spare);
        start = spare;
        spare = end;
        if (sawLoneSurrogate) outcome.sawLoneSurrogate = 1;
      }
    } else if (opening == 0 || opening == 0x6e) {
      type = CellType.Null;
      start = end = out;
    } else if (isDigit(opening) || isDigit(byteAt(end - 1))) {
      type = CellType.Number;
    } else if (opening < OPEN_ARRAY) {
      // NaN is missing. An infinity is text, which is refused only where it is read as a number.
      const isMissing = isNotANumber(end - 3);
      type = isMissing ? CellType.Null : CellType.Text;
      if (isMissing) start = end;
    } else if ((opening == OPEN_OBJECT || opening == OPEN_ARRAY) && mayNeedCompacting(start, end - start)) {
      end = compact(start, end, spare);
      start = spare;
      spare = end;
    }
    setSpan(out, row, start, end - start);
    store<u8>(types + row, type);
  }
  outcome.sawMember = openings;
  outcome.spareEnd = spare;
  return outcome;
}
