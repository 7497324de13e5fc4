export { joinCodes, listFirstRows } from './codes';
export { cutHashes, hashSpans, pairHashes, sampleHashes, sketchSpans } from './hash';
export { expectKeys, intern } from './intern';
export { areAscii, createTable, freeTable, tableBytes, tableKeys } from './table';
