export { countInSpans, findNonArrays } from './bounds';
export { countItems } from './count';
export { findMembers, listItems, listMembers } from './items';
export { splitItems } from './split';
