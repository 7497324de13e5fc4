// The kernel: every loop that touches each byte of the input or the output. It does no I/O.
//
// Memory belongs to one thread. TypeScript allocates the buffers and passes their addresses; only key tables and
// kept texts allocate here. Every buffer is followed by at least 64 spare bytes, so a loop may read, and a copy may
// write, a whole vector past the end.
//
// A *span* is two u32: the address and the length of some bytes. A column is an array of spans, one for each row.
//
// The hottest loops test at the bottom, since V8 hoists constants only out of those.
// The build turns a line that reads `// @inline` into that decorator, which the formatter and linter cannot parse.
export { allocate, countLines, keepText, release } from './bytes';
export { prepareScan, scanResult } from './scan';
export { prepareCsv } from './csv-dialect';
export { scanCsv } from './csv';
export { csvCells } from './csv-cells';
export { scanJson } from './json';
export { jsonCells } from './json-cells';
export { parseNumbers } from './numbers';
export { prepareNumbers } from './numbers-dressed';
export { parseDates } from './dates';
export { createTable, freeTable, intern, tableBytes, tableKeys } from './table';
export { hashSpans, sketchSpans } from './hash';
export { findBytes, joinSpans, layOutSpans, splitSpans, totalLength } from './spans';
export { printNumbers } from './print';
