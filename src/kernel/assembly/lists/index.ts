export { countInSpans, listItems, membersOf } from './items';
export { splitItems } from './split';
