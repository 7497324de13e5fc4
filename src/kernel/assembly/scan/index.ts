export { countLines } from './lines';
export { addName, clearNames } from './name-table';
export { prepareScan, scanResult } from './scan';
