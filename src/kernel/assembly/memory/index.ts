export { allocate, fillDoubles, fillIntegers, memoryPages, reallocate, release } from './allocation';
