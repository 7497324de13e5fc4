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
export { addCounts, countRows, keepEarliest, keepExtremes } from './accumulate';
export { allocate, fillDoubles, keepText, memoryPages, reallocate, release } from './allocation';
export { addUnits, compareUnits, multiplyUnits } from './arithmetic';
export { scanCsv } from './csv';
export { csvCells, someCsvCells } from './csv-cells';
export { prepareCsv } from './csv-dialect';
export { parseDates } from './dates';
export { divideUnits } from './divide';
export { hashSpans, sketchSpans } from './hash';
export { intern } from './intern';
export { scanJson } from './json';
export { jsonCells } from './json-cells';
export { createSums, freeSums, growSums, narrowSums, readLane } from './lanes';
export { countLines } from './lines';
export { parseNumbers } from './numbers';
export { prepareNumbers } from './numbers-parse';
export { printNumbers } from './print';
export { sumProducts } from './products';
export { keepContenders, selectRank } from './ranks';
export { prepareScan, scanResult } from './scan';
export { digitsOf, gatherEights, gatherFours, gatherRuns, keepNotEmpty, keepNotNaN, keepTrue } from './selection';
export { measureRuns, scatterFours, sortByOwner, sortEightsByOwner } from './selection';
export { countBytes, delimitSpans, findBytes, joinSpans, layOutSpans, lengthsOfSpans } from './spans';
export { packSpans, splitSpans, totalLength } from './spans';
export { sumValues } from './sums';
export { createTable, freeTable, reserveKeys, tableBytes, tableKeys } from './table';
