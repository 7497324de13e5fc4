export { dealItems, dealLimbs, dealTexts, emptyBins, padBins } from './bins';
export {
  countEqual,
  countUp,
  listEqual,
  gatherEights,
  gatherFours,
  gatherOnes,
  gatherRuns,
  hasNaN,
  keepNotEmpty,
  keepNotNaN,
  keepEqual,
} from './selection';
export {
  markRows,
  measureRuns,
  offsetIntegers,
  scatterEights,
  scatterFours,
  scatterOnes,
  sortByGroup,
  sortEightsByGroup,
} from './selection';
export { repeatFours, sortStretches, sortTies, takeHeads, totalOfCounts } from './stretches';
