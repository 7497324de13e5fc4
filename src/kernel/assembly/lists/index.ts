export { countInSpans, findNonArrays } from './bounds';
export { findMembers, listItems } from './items';
export { splitItems } from './split';
