export { addCounts, countRows, keepEarliest, keepExtremes } from './accumulate';
export { createSums, freeSums, growSums, narrowSums, readDenomination } from './denominations';
export { sumProducts } from './products';
export { keepContenders, selectRank } from './ranks';
export { sumValues } from './sums';
export { sumWide } from './wide-sums';
