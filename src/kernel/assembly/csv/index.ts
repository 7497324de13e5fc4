export { scanCsv } from './rows';
export { csvCells, someCsvCells } from './cells';
export { prepareCsv } from './dialect';
export { quoteCells } from './quote';
