export { countUp, gatherEights, gatherFours, gatherRuns, keepNotEmpty, keepNotNaN, keepTrue } from './selection';
export { measureRuns, offsetIntegers, scatterEights, scatterFours, sortByGroup, sortEightsByGroup } from './selection';
export { repeatFours, sortStretches } from './stretches';
