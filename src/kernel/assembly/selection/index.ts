export { digitsOf, gatherEights, gatherFours, gatherRuns, keepNotEmpty, keepNotNaN, keepTrue } from './selection';
export { measureRuns, scatterEights, scatterFours, sortByGroup, sortEightsByGroup } from './selection';
export { repeatFours, sortStretches } from './stretches';
