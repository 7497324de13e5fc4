export { countBytes, delimitSpans, findBytes, joinSpans, layOutSpans, lengthsOfSpans } from './spans';
export { packSpans, splitSpans, totalLength } from './spans';
