export { countBytes, delimitSpans, findBytes, joinSpans, layOutSpans, lengthsOfSpans } from './spans';
export { packSpans, replaceBreaks, splitSpans, strideSpans, totalLength } from './spans';
export { measureNumerals } from './numerals';
export { findEdges, findShort, markEdges } from './edges';
