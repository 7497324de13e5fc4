export { countLines } from './lines';
export { prepareScan, scanResult } from './scan';
