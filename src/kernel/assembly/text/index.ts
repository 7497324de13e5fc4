export { placeClocks } from './clocks';
export { composeRows } from './compose';
export { cutLines, cutTexts, measureTexts, splitTexts, trimTexts } from './cut';
export { changeCase, listUncomposed } from './forms';
export { listOddlyOrdered, writeShapes } from './natural-order';
export { replaceTexts } from './replace';
export { compareTexts, testTexts } from './search';
export { fillSet, lookUpInSet } from './set';
export { listNewCharacters, measureWidths } from './widths';
