export { digitsOf, gatherEights, gatherFours, gatherRuns, keepNotEmpty, keepNotNaN, keepTrue } from './selection';
export { measureRuns, scatterFours, sortByGroup, sortEightsByGroup } from './selection';
