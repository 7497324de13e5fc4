export { allocate, fillDoubles, memoryPages, reallocate, release } from './allocation';
