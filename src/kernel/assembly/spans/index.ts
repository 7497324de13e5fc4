export { countBytes, delimitSpans, findBytes, joinSpans, layOutSpans, lengthsOfSpans } from './spans';
export { packSpans, replaceBreaks, splitSpans, strideSpans, totalLength } from './spans';
export { markDigits } from './digits';
export { measureNumerals } from './numerals';
export { findEdges, findShort, markEdges } from './edges';
