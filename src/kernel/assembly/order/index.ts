export { sortPositions } from './positions';
export { rankDoubles, rankMoments, rankNumbers, rankPositions, rankTexts } from './ranks';
export { findSlices, sortRanks } from './sort';
