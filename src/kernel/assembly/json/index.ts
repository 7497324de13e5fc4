export { scanJson } from './records';
export { jsonCells } from './cells';
