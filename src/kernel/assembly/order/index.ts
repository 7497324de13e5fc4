export { sortPositions } from './positions';
export { rankMoments, rankNumbers, rankPositions, rankTexts } from './ranks';
export { findSlices, sortRanks } from './sort';
