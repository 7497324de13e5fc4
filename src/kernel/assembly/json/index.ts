export { scanJson } from './records';
export { prepareValueCopies, valueCopiesEnd } from './gather';
export { jsonCells } from './cells';
export { compactValues, roomForValues, writeArrays, writeValues } from './write';
