export { countLines } from './lines';
export { addName } from './name-table';
export { prepareScan, scanResult } from './scan';
