export { scanJson } from './records';
export { prepareValueCopies, valueCopiesEnd } from './gather';
export { jsonCells } from './cells';
export { listEscaped, writeArrays } from './arrays';
