export { appendKeys } from './append';
export { hashSpans, sketchSpans } from './hash';
export { intern } from './intern';
export { createTable, freeTable, reserveKeys, tableBytes, tableKeys } from './table';
