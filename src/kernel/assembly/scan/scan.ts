// What all scanners share: where rows go, and the log of lines that are no ordinary row.
import { setSpan } from '../memory/bytes';
import { countLines, wasAscii } from './lines';

/** The first three are passed over with a notice; the rest are faults. */
// @shared
export const enum ScanIssue {
  BareSeparators = 1,
  RepeatedHeader,
  TotalRow,
  FieldCount,
  OtherHeader,
  TextAfterQuote,
  BrokenQuoting,
  FusedRows,
  DoubtfulTotal,
  BrokenJson,
  NotAnObject,
  RepeatedMember,
  /** An array has the objects, where a path leads into one object. */
  CrossedArray,
  TooDeep,
  NoRecords,
  UnclosedQuote,
  /** A cell of aligned text holds a blank, and has moved the fields after it. */
  ShiftedFields,
  EmptyField,
  /** The line does not have the form that its format gives lines. */
  OtherForm,
}

// @shared
@unmanaged
export class Scan {
  rows: u32;
  /** The start of the first record that was not taken. */
  next: usize;
  lines: u32;
  issues: u32;
  /** 1 if all of its text is known to be ASCII. */
  isAscii: u32;

  /** A span for each row, without its line end. */
  rowSpans: usize;
  /** The scanner's own record of each row's cells. */
  cells: usize;
  /** Four u32 for each scan issue: its kind, start, end and a detail. */
  log: usize;
  /** How many rows, and how many issues, there is room for. */
  capacity: u32;
}

export const scan = changetype<Scan>(memory.data(offsetof<Scan>(), 8));

export function prepareScan(rowSpans: usize, cells: usize, log: usize, capacity: u32): void {
  scan.rows = 0;
  scan.lines = 0;
  scan.issues = 0;
  scan.rowSpans = rowSpans;
  scan.cells = cells;
  scan.log = log;
  scan.capacity = capacity;
}

export function scanResult(): usize {
  return changetype<usize>(scan);
}

// @inline
export function hasRoom(): bool {
  return scan.rows < scan.capacity && scan.issues < scan.capacity;
}

// @inline
export function addRow(start: usize, end: usize): void {
  setSpan(scan.rowSpans, scan.rows++, start, end - start);
}

export function logIssue(kind: ScanIssue, start: usize, end: usize, detail: usize): void {
  const entry = scan.log + (scan.issues++ << 4);
  store<u32>(entry, kind);
  store<u32>(entry, start, 4);
  store<u32>(entry, end, 8);
  store<u32>(entry, detail, 12);
}

/** Goes over the text that was taken `from` an address, as far as the scanner has left its lines `uncounted`. */
export function finishScan(from: usize, uncounted: usize): void {
  scan.lines += countLines(uncounted, scan.next);
  scan.isAscii = u32(wasAscii && uncounted == from);
}
