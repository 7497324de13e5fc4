export { scanCsv } from './rows';
export { csvCells, someCsvCells } from './cells';
export { joinCsvCells } from './join';
export { gatheredEnd, prepareGathering } from './gather';
export { prepareCsv } from './dialect';
export { hasSuspectEnds, listFormulas, quoteCells } from './quote';
