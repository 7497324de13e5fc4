export { appendKeys, areAscii } from './append';
export { cutHashes, hashSpans, sketchSpans } from './hash';
export { intern } from './intern';
export { createTable, freeTable, reserveKeys, tableBytes, tableKeys } from './table';
