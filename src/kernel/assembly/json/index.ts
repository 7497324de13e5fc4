export { scanJson } from './records';
export { prepareValueCopies, valueCopiesEnd } from './gather';
export { jsonCells } from './cells';
export { compactValues } from './compact';
export { roomForValues, writeArrays, writeValues } from './write';
