export { cutHashes, hashSpans, sketchSpans } from './hash';
export { intern } from './intern';
export { areAscii, createTable, freeTable, reserveKeys, tableBytes, tableKeys } from './table';
