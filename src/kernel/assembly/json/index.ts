export { scanJson } from './records';
export { jsonCells } from './cells';
export { listEscaped, writeArrays } from './arrays';
