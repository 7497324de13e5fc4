export {
  countUp,
  gatherEights,
  gatherFours,
  gatherOnes,
  gatherRuns,
  keepNotEmpty,
  keepNotNaN,
  keepTrue,
} from './selection';
export {
  markRows,
  measureRuns,
  offsetIntegers,
  scatterEights,
  scatterFours,
  sortByGroup,
  sortEightsByGroup,
} from './selection';
export { repeatFours, sortStretches } from './stretches';
